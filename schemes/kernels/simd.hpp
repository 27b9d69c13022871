#pragma once

// The widest vector of this source's instruction set, seen as one or two independent 16-byte halves.

#if defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__AVX2__)
#include <immintrin.h>
#endif

#include "schemes/kernels/words.hpp"

namespace forsmith::kernels {
namespace {

#ifdef __AVX2__
constexpr std::size_t halves = 2;
#else
constexpr std::size_t halves = 1;
#endif

using Vector = std::uint64_t __attribute__((vector_size(16 * halves)));
using Vector32 = std::uint32_t __attribute__((vector_size(16 * halves)));

/// Fills the halves with the 16 bytes at `offset` of rows[0] and rows[gap].
FORSMITH_INLINE inline Vector load_halves(const std::uint8_t* const* rows, [[maybe_unused]] std::size_t gap,
                                          std::size_t offset) {
#ifdef __AVX2__
  return Vector(_mm256_set_m128i(load<__m128i>(rows[gap] + offset), load<__m128i>(*rows + offset)));
#else
  return load<Vector>(*rows + offset);
#endif
}

/// The reverse of load_halves, for the first `bytes` bytes of each half.
FORSMITH_INLINE inline void store_halves(std::uint8_t* const* rows, [[maybe_unused]] std::size_t gap,
                                         std::size_t offset, Vector vector, std::size_t bytes) {
#ifdef __AVX2__
  store_front(*rows + offset, Chunk(_mm256_castsi256_si128(__m256i(vector))), bytes);
  store_front(rows[gap] + offset, Chunk(_mm256_extracti128_si256(__m256i(vector), 1)), bytes);
#else
  store_front(*rows + offset, vector, bytes);
#endif
}

/// The same 16 bytes in each half.
FORSMITH_INLINE inline Vector load_twice(const std::uint8_t* from) {
#ifdef __AVX2__
  return Vector(_mm256_broadcastsi128_si256(load<__m128i>(from)));
#else
  return load<Vector>(from);
#endif
}

#if defined(__AVX2__) || defined(__aarch64__)
/// In each half, byte i becomes byte sources[i], or zero where that is 0x80.
FORSMITH_INLINE inline Vector shuffle_halves(Vector vector, Vector sources) {
#ifdef __AVX2__
  return Vector(_mm256_shuffle_epi8(__m256i(vector), __m256i(sources)));
#else
  return Vector(vqtbl1q_u8(uint8x16_t(vector), uint8x16_t(sources)));
#endif
}
#endif

/// In each half, byte i becomes byte i + Bytes, cyclically.
template <int Bytes>
FORSMITH_INLINE inline Vector rotate_halves(Vector vector) {
  if constexpr (Bytes == 0) return vector;
#ifdef __AVX2__
  // Unlike a general shuffle, this loads no mask.
  return Vector(_mm256_alignr_epi8(__m256i(vector), __m256i(vector), Bytes));
#else
  return pick_bytes<rotated_source<16, Bytes>>(vector, vector);
#endif
}

template <std::size_t Size, std::size_t From>
constexpr std::size_t zipped_source(std::size_t index) {
  const std::size_t item = index % 16 / Size;
  return item % 2 * sizeof(Vector) + index / 16 * 16 + From + item / 2 * Size + index % Size;
}

/// In each half, alternates the items of Size bytes in the low eight bytes of both arguments.
template <std::size_t Size>
FORSMITH_INLINE inline Vector zip_low(Vector even, Vector odd) {
  return pick_bytes<zipped_source<Size, 0>>(even, odd);
}

/// As zip_low, for the high eight bytes.
template <std::size_t Size>
FORSMITH_INLINE inline Vector zip_high(Vector even, Vector odd) {
  return pick_bytes<zipped_source<Size, 8>>(even, odd);
}

}  // namespace
}  // namespace forsmith::kernels
