#pragma once

#include <chrono>

#include "schemes/hashes/hash_function.hpp"

namespace forsmith {

/// How many calls of its primitive the bare kernel makes in a second of this thread's processor time, on rows that
/// are already padded and in the cache. It tries long and short rows for `duration` in all, and reports the better.
[[nodiscard]] double kernel_calls_per_second(const HashFunction& function, std::chrono::duration<double> duration);

}  // namespace forsmith
