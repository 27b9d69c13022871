#pragma once

#include <chrono>

namespace forsmith {

/// For deadlines and timings, since it never jumps.
using Clock = std::chrono::steady_clock;

}  // namespace forsmith
