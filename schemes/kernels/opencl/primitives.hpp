#pragma once

#include <string_view>

/// OpenCL C. `source.cpp` puts the types `element` and `word` and the tables before these, and a plan's steps between
/// `kernel_head` and `kernel_tail`. A word holds WIDTH candidates.
namespace forsmith::opencl::text {

inline constexpr std::string_view prelude = R"(
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
INLINE word rotate_right(word x, uint bits) { return x >> (element)bits | x << (element)(BITS - bits); }
)";

// Each primitive defines `absorb`, which is one step.

inline constexpr std::string_view keccak = R"(
INLINE void keccak_round(word* s, element constant_term) {
  word parity[5], moved[25];
  UNROLL for (int x = 0; x < 5; ++x) parity[x] = s[x] ^ s[x + 5] ^ s[x + 10] ^ s[x + 15] ^ s[x + 20];
  UNROLL for (int i = 0; i < 25; ++i) {
    const int from = (i % 5 + 3 * (i / 5)) % 5 + 5 * (i % 5);
    const word theta = parity[(from + 4) % 5] ^ rotate_right(parity[(from + 1) % 5], 63);
    moved[i] = rotate_right(s[from] ^ theta, 64 - offsets[from]);
  }
  UNROLL for (int i = 0; i < 25; ++i) s[i] = moved[i] ^ (~moved[i / 5 * 5 + (i + 1) % 5] & moved[i / 5 * 5 + (i + 2) % 5]);
  s[0] ^= constant_term;
}

// The first and the last round stand apart, so that the compiler folds zero words in and drops words that nothing reads.
INLINE void absorb(word* s, word* block) {
  UNROLL for (int i = 0; i < BLOCK_WORDS; ++i) s[i] ^= block[i];
  keccak_round(s, round_constants[0]);
  ROLLED for (int number = 1; number < 23; ++number) keccak_round(s, round_constants[number]);
  keccak_round(s, round_constants[23]);
}
)";

inline constexpr std::string_view sha2 = R"(
#define BY_SIZE(narrow, wide) (BITS == 32 ? narrow : wide)
INLINE word big_sigma(word x, uint a, uint b, uint c) { return rotate_right(x, a) ^ rotate_right(x, b) ^ rotate_right(x, c); }
INLINE word small_sigma(word x, uint a, uint b, uint c) { return rotate_right(x, a) ^ rotate_right(x, b) ^ x >> (element)c; }

INLINE void absorb(word* s, word* w) {
  word a = s[0], b = s[1], c = s[2], d = s[3], e = s[4], f = s[5], g = s[6], h = s[7];
  UNROLL for (int t = 0; t < BY_SIZE(64, 80); ++t) {
    if (t >= 16) {
      w[t % 16] += w[(t + 9) % 16] + small_sigma(w[(t + 1) % 16], BY_SIZE(7, 1), BY_SIZE(18, 8), BY_SIZE(3, 7)) +
                   small_sigma(w[(t + 14) % 16], BY_SIZE(17, 19), BY_SIZE(19, 61), BY_SIZE(10, 6));
    }
    const word sum = h + w[t % 16] + round_constants[t] + (((f ^ g) & e) ^ g) +
                     big_sigma(e, BY_SIZE(6, 14), BY_SIZE(11, 18), BY_SIZE(25, 41));
    const word top = sum + (((a ^ b) & (b ^ c)) ^ b) + big_sigma(a, BY_SIZE(2, 28), BY_SIZE(13, 34), BY_SIZE(22, 39));
    h = g, g = f, f = e, e = d + sum, d = c, c = b, b = a, a = top;
  }
  s[0] += a, s[1] += b, s[2] += c, s[3] += d, s[4] += e, s[5] += f, s[6] += g, s[7] += h;
}
)";

inline constexpr std::string_view ascon = R"(
INLINE word diffuse(word x, uint a, uint b) { return x ^ rotate_right(x, a) ^ rotate_right(x, b); }

INLINE void absorb(word* x, word* block) {
  x[0] ^= block[0];
  ROLLED for (element constant_term = 0xf0; constant_term >= 0x4b; constant_term -= 0x0f) {
    x[0] ^= x[4], x[4] ^= x[3], x[2] ^= x[1] ^ constant_term;
    word t[5];
    UNROLL for (int i = 0; i < 5; ++i) t[i] = x[i] ^ (~x[(i + 1) % 5] & x[(i + 2) % 5]);
    x[0] = diffuse(t[0] ^ t[4], 19, 28);
    x[1] = diffuse(t[1] ^ t[0], 61, 39);
    x[2] = ~diffuse(t[2], 1, 6);
    x[3] = diffuse(t[3] ^ t[2], 10, 17);
    x[4] = diffuse(t[4], 7, 41);
  }
}
)";

/// `hits[0]` counts all hits, and the first `room` follow it.
inline constexpr std::string_view kernel_head = R"(
kernel void sift(constant element* given, uint first, uint count, global uint* hits, uint room) {
  const uint offset = get_global_id(0) * WIDTH;
  const word number = LANES + (element)(first + offset);
  word s[STATE_WORDS], block[BLOCK_WORDS];
)";

/// `missed` is zero in each lane that passes.
inline constexpr std::string_view kernel_tail = R"(
#if WIDTH > 1
  if (!any(missed == 0)) return;
#endif
  const union { word whole; element lanes[WIDTH]; } result = {missed};
  for (uint lane = 0; lane < WIDTH; ++lane) {
    if (result.lanes[lane] != 0 || offset + lane >= count) continue;
    const uint place = atomic_inc(hits);
    if (place < room) hits[1 + place] = first + offset + lane;
  }
}
)";

}  // namespace forsmith::opencl::text
