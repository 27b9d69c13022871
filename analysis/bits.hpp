#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>

namespace forsmith {

/// Bits of security with so many decimals, rounded down: a key that misses 128 bits never shows as `128.00`.
[[nodiscard]] inline std::string format_bits(double bits, int decimals = 2) {
  const double scale = std::pow(10.0, decimals);
  double steps = std::floor(bits * scale);
  // The product may have been rounded, either way, across a whole number.
  if (steps / scale > bits) --steps;
  if ((steps + 1) / scale <= bits) ++steps;
  return fmt::format("{:.{}f}", steps / scale, decimals);
}

}  // namespace forsmith
