#pragma once

// One AES round in each half of a vector, by the best means that this source's flags allow.

#ifdef __AES__
#include <immintrin.h>
#endif

#include "schemes/kernels/simd.hpp"

namespace forsmith::kernels {
namespace {

#if defined(__VAES__)

FORSMITH_INLINE inline Vector aes_round(Vector state, Vector key) {
  return Vector(_mm256_aesenc_epi128(__m256i(state), __m256i(key)));
}

#elif defined(__AES__) && !defined(__AVX2__)

FORSMITH_INLINE inline Vector aes_round(Vector state, Vector key) {
  return Vector(_mm_aesenc_si128(__m128i(state), __m128i(key)));
}

#elif defined(__ARM_FEATURE_CRYPTO)

FORSMITH_INLINE inline Vector aes_round(Vector state, Vector key) {
  return Vector(vaesmcq_u8(vaeseq_u8(uint8x16_t(state), uint8x16_t{}))) ^ key;
}

#else

constexpr unsigned aes_doubled(unsigned byte) { return (byte << 1U) ^ ((byte >> 7U) * 0x11b); }

/// The column that SubBytes and MixColumns make of a byte in the top row (FIPS 197, section 5.1).
constexpr auto aes_columns = [] {
  std::array<std::uint8_t, 255> powers_of_three{1};
  for (std::size_t i = 1; i < 255; ++i) {
    powers_of_three[i] = static_cast<std::uint8_t>(powers_of_three[i - 1] ^ aes_doubled(powers_of_three[i - 1]));
  }
  const auto column = [](std::uint8_t inverse) {
    unsigned byte = 0x63;
    for (int bits = 0; bits < 5; ++bits) byte ^= std::rotl(inverse, bits);
    return aes_doubled(byte) * 0x01000001U ^ byte * 0x01010100U;
  };
  std::array<std::uint32_t, 256> columns{column(0)};
  for (std::size_t i = 0; i < 255; ++i) columns[powers_of_three[i]] = column(powers_of_three[(255 - i) % 255]);
  return columns;
}();

inline Vector aes_round(Vector state, Vector key) {
  const auto in = Vector32(state);
  const auto column = [&](std::size_t x) FORSMITH_INLINE {
    std::uint32_t sum = 0;
    unroll<4>([&](auto y) FORSMITH_INLINE {
      sum ^= std::rotl(aes_columns[in[x / 4 * 4 + (x + y) % 4] >> (8 * y) & 0xffU], static_cast<int>(8 * y));
    });
    return sum;
  };
  return [&]<std::size_t... X>(std::index_sequence<X...>)
             FORSMITH_INLINE { return Vector(Vector32{column(X)...}) ^ key; }(std::make_index_sequence<4 * halves>{});
}

#endif

}  // namespace
}  // namespace forsmith::kernels
