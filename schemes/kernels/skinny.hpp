#pragma once

// What every kernel of SKINNY-tk3-Hash shares.

#include "schemes/kernels/lanes.hpp"
#include "schemes/kernels/skinny_update.hpp"

namespace forsmith::kernels {
namespace {

using SkinnyCells = std::array<std::uint8_t, 16>;

/// The tweakey's cells stay in place, and round r adds its cell skinny_key_cells[r % 16][i] to cell
/// i of the block, for i below 8. All cells take one LFSR step before each odd round.
constexpr auto skinny_key_cells = [] {
  constexpr SkinnyCells step{9, 15, 8, 13, 10, 14, 12, 11, 0, 1, 2, 3, 4, 5, 6, 7};
  std::array<SkinnyCells, 16> cells{};
  for (std::uint8_t i = 0; i < 16; ++i) cells[0][i] = i;
  for (std::size_t round = 1; round < cells.size(); ++round) {
    for (std::size_t i = 0; i < 16; ++i) cells[round][i] = cells[round - 1][step[i]];
  }
  return cells;
}();

/// What each round adds to the block, beside the key.
constexpr auto skinny_constants = [] {
  std::array<SkinnyCells, SkinnyUpdate::most_rounds> constants{};
  unsigned counter = 0;
  for (auto& cells : constants) {
    counter = (2 * counter + ((counter >> 5 ^ counter >> 4 ^ 1) & 1)) % 64;
    cells[0] = static_cast<std::uint8_t>(counter % 16);
    cells[4] = static_cast<std::uint8_t>(counter / 16);
    cells[8] = 2;
  }
  return constants;
}();

/// The S-box on eight bit planes, the least significant first.
template <class Plane>
FORSMITH_INLINE constexpr std::array<Plane, 8> skinny_sbox(const std::array<Plane, 8>& x) {
  const Plane y6 = x[4] ^ ~(x[7] | x[6]);
  const Plane y5 = x[0] ^ ~(x[3] | x[2]);
  const Plane y2 = x[6] ^ ~(x[2] | x[1]);
  const Plane y7 = x[5] ^ ~(y6 | y5);
  const Plane y3 = x[1] ^ ~(y5 | x[3]);
  const Plane y1 = x[7] ^ ~(y2 | y7);
  const Plane y4 = x[3] ^ ~(y7 | y6);
  const Plane y0 = x[2] ^ ~(y3 | y1);
  return {y0, y1, y2, y3, y4, y5, y6, y7};
}

}  // namespace
}  // namespace forsmith::kernels
