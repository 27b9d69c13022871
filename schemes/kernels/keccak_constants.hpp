#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace forsmith::kernels {

inline constexpr std::size_t keccak_rounds = 24;

/// FIPS 202, Algorithms 5 and 6.
inline constexpr auto keccak_constants = [] {
  std::array<std::uint64_t, keccak_rounds> constants{};
  unsigned lfsr = 1;
  for (auto& constant : constants) {
    for (unsigned j = 0; j < 7; ++j) {
      constant |= std::uint64_t{lfsr & 1} << ((1U << j) - 1);
      lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x171);
    }
  }
  return constants;
}();

/// FIPS 202, Algorithm 2: how far rho rotates word x + 5y to the left.
inline constexpr auto keccak_offsets = [] {
  std::array<std::size_t, 25> offsets{};
  for (std::size_t t = 0, x = 1, y = 0; t < 24; ++t) {
    offsets[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    x = std::exchange(y, (2 * x + 3 * y) % 5);
  }
  return offsets;
}();

/// The word that pi moves to (x, y).
constexpr std::size_t keccak_source(std::size_t x, std::size_t y) { return (x + 3 * y) % 5 + 5 * x; }

}  // namespace forsmith::kernels
