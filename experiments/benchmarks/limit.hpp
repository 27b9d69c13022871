#pragma once

#include "schemes/hashes/hash_function.hpp"

namespace forsmith::benchmarks {

/// The calls of its primitive that the bare kernel makes in a second of real time, on so many threads at once.
[[nodiscard]] double sustained_calls_per_second(const HashFunction& function, unsigned threads, double seconds);

}  // namespace forsmith::benchmarks
