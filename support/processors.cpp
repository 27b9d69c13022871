#include "support/processors.hpp"

#include <omp.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

namespace forsmith {
namespace {

/// A group without a quota says "max" in version 2 and -1 in version 1.
std::optional<unsigned> quota_of_group(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<unsigned>(std::min(std::ceil(quota / period), double{CPU_SETSIZE}));
}

}  // namespace

cpu_set_t whole_processor_mask() {
  cpu_set_t mask{};
  ::sched_getaffinity(0, sizeof mask, &mask);
  // OpenMP may pin the first thread before `main` runs. Its places then still list the processors that it started with.
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> processors(static_cast<std::size_t>(omp_get_place_num_procs(place)));
    omp_get_place_proc_ids(place, processors.data());
    for (const int processor : processors) CPU_SET(static_cast<std::size_t>(processor), &mask);
  }
  return mask;
}

std::optional<unsigned> processor_quota(const std::filesystem::path& root) {
  std::optional<unsigned> tightest;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH, and version 2 names no controllers.
  for (std::string number, controllers, path;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    for (std::filesystem::path group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      if (const std::optional<unsigned> quota = quota_of_group(root / "sys/fs/cgroup" / controllers / group)) {
        tightest = std::min(*quota, tightest.value_or(*quota));
      }
      if (group.empty()) break;
    }
  }
  return tightest;
}

unsigned default_thread_count() {
  static const unsigned count = [] {
    // The variable may list a count for each level of nesting; the first is the outermost.
    const char* const wanted = std::getenv("OMP_NUM_THREADS");
    if (const long threads = wanted == nullptr ? 0 : std::strtol(wanted, nullptr, 10); threads > 0) {
      return static_cast<unsigned>(std::min<long>(threads, CPU_SETSIZE));
    }
    const auto processors = static_cast<unsigned>(omp_get_num_procs());
    return std::min(processors, processor_quota().value_or(processors));
  }();
  return count;
}

}  // namespace forsmith
