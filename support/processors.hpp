#pragma once

#include <sched.h>

#include <filesystem>
#include <optional>

namespace forsmith {

/// The processors that this process was given. A thread's own mask can be narrower, since OMP_PROC_BIND pins threads.
[[nodiscard]] cpu_set_t whole_processor_mask();

/// The tightest processor quota on this process's control group and its ancestors, rounded up to whole processors.
/// Reads cgroup versions 1 and 2. `root` stands for `/`.
[[nodiscard]] std::optional<unsigned> processor_quota(const std::filesystem::path& root = "/");

/// OMP_NUM_THREADS if it is set, and otherwise one thread for each processor that the mask and the quota allow.
[[nodiscard]] unsigned default_thread_count();

}  // namespace forsmith
