#pragma once

// Bit slicing: 16 bytes of each of eight rows a half, held as eight planes. Bit r of byte i in
// plane b is bit b of byte i in row r.

#include "schemes/kernels/simd.hpp"

namespace forsmith::kernels {
namespace {

using Planes = std::array<Vector, 8>;
constexpr std::size_t plane_lanes = 8 * halves;

/// Swaps the roles of row and bit. It is its own inverse.
FORSMITH_INLINE inline void transpose_bits(Planes& planes) {
  unroll<3>([&](auto level) FORSMITH_INLINE {
    constexpr std::size_t distance = std::size_t{1} << level;
    constexpr std::uint64_t mask = ~std::uint64_t{0} / ((1U << distance) + 1);
    unroll<8>([&](auto low) FORSMITH_INLINE {
      if constexpr ((low & distance) == 0) {
        const Vector moved = ((planes[low] >> distance) ^ planes[low + distance]) & mask;
        planes[low + distance] ^= moved;
        planes[low] ^= moved << distance;
      }
    });
  });
}

FORSMITH_INLINE inline Planes load_planes(const Sources<plane_lanes>& rows, std::size_t offset) {
  Planes planes;
  unroll<8>([&](auto row) FORSMITH_INLINE { planes[row] = load_halves(&rows[row], 8, offset); });
  transpose_bits(planes);
  return planes;
}

FORSMITH_INLINE inline void store_planes(const Targets<plane_lanes>& rows, std::size_t offset, Planes planes,
                                         std::size_t bytes) {
  transpose_bits(planes);
  if (bytes >= sizeof(Chunk)) {
    unroll<8>([&](auto row) FORSMITH_INLINE { store_halves(&rows[row], 8, offset, planes[row], sizeof(Chunk)); });
    return;
  }
  for (std::size_t row = 0; row < 8; ++row) store_halves(&rows[row], 8, offset, planes[row], bytes);
}

}  // namespace
}  // namespace forsmith::kernels
