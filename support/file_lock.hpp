#pragma once

#include <chrono>
#include <filesystem>

#include "support/files.hpp"

namespace forsmith {

/// Locks a file until every copy of the descriptor is closed, by `kill -9` too. Waits a while for a holder that is
/// dying, then returns no descriptor.
[[nodiscard]] FileDescriptor lock_file(const std::filesystem::path& path, std::chrono::milliseconds patience);

/// Asks without taking the lock, so that it never turns a real holder away.
[[nodiscard]] bool is_locked(const std::filesystem::path& path);

}  // namespace forsmith
