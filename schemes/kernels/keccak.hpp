#pragma once

// Keccak sponges over a 64-bit word or a vector of them. Everything here has internal linkage, because each
// instruction set compiles its own copy.

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "schemes/kernels/block_kernels.hpp"

// NOLINTBEGIN(*-avoid-c-arrays, *-anonymous-namespace*, google-build-namespaces, cert-dcl59-cpp)
namespace forsmith::keccak {
namespace {

constexpr std::uint64_t round_constants[24] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000, 0x000000000000808b,
    0x0000000080000001, 0x8000000080008081, 0x8000000000008009, 0x000000000000008a, 0x0000000000000088,
    0x0000000080008009, 0x000000008000000a, 0x000000008000808b, 0x800000000000008b, 0x8000000000008089,
    0x8000000000008003, 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};
constexpr int rotations[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                               25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

template <class Word>
[[gnu::always_inline]] inline Word rotate_left(Word x, int bits) {
  return bits == 0 ? x : (x << bits) | (x >> (64 - bits));
}

template <class Word>
[[gnu::always_inline]] inline void round(const Word* in, Word* out, std::uint64_t constant) {
  Word parity[5];
  Word theta[5];
#pragma GCC unroll 5
  for (int x = 0; x < 5; ++x) parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
#pragma GCC unroll 5
  for (int x = 0; x < 5; ++x) theta[x] = parity[(x + 4) % 5] ^ rotate_left(parity[(x + 1) % 5], 1);
#pragma GCC unroll 5
  for (int y = 0; y < 5; ++y) {
    Word plane[5];
#pragma GCC unroll 5
    for (int x = 0; x < 5; ++x) {
      const int column = (x + 3 * y) % 5;
      plane[x] = rotate_left(in[column + 5 * x] ^ theta[column], rotations[column + 5 * x]);
    }
#pragma GCC unroll 5
    for (int x = 0; x < 5; ++x) out[x + 5 * y] = plane[x] ^ (~plane[(x + 1) % 5] & plane[(x + 2) % 5]);
  }
  out[0] ^= constant;
}

template <class Word>
[[gnu::noinline]] void permute(Word* state) {
  Word other[25];
  for (int i = 0; i < 24; i += 2) {
    round(state, other, round_constants[i]);
    round(other, state, round_constants[i + 1]);
  }
}

inline std::uint64_t load_word(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, 8);
  return word;
}

inline void absorb(HashState& state, const std::uint8_t* blocks, std::size_t count, std::size_t rate) {
  for (std::size_t block = 0; block < count; ++block) {
    for (std::size_t i = 0; i < rate / 8; ++i) state.words[i] ^= load_word(blocks + block * rate + 8 * i);
    permute(state.words);
  }
}

/// Hashes `used` rows from `first`, one to a lane.
template <class Word>
void finish_group(const BlockBatch& batch, std::size_t first, std::size_t used) {
  constexpr std::size_t lanes = sizeof(Word) / 8;
  const std::size_t rate = batch.block_bytes;
  const std::uint8_t* rows[lanes];
  for (std::size_t lane = 0; lane < lanes; ++lane)
    rows[lane] = batch.rows + (first + (lane < used ? lane : 0)) * batch.stride;
  Word state[25];
  for (std::size_t i = 0; i < 25; ++i) state[i] = Word{} ^ batch.start->words[i];
  for (std::size_t block = 0; block < batch.blocks; ++block) {
    for (std::size_t i = 0; i < rate / 8; ++i) {
      const std::size_t at = block * rate + 8 * i;
      if constexpr (lanes == 4) {
        state[i] ^=
            Word{load_word(rows[0] + at), load_word(rows[1] + at), load_word(rows[2] + at), load_word(rows[3] + at)};
      } else {
        state[i] ^= load_word(rows[0] + at);
      }
    }
    permute(state);
  }
  for (std::size_t done = 0, i = 0; done < batch.out_bytes; done += 8, ++i) {
    if (8 * i == rate) {
      permute(state);
      i = 0;
    }
    const auto* const words = reinterpret_cast<const std::uint8_t*>(&state[i]);
    for (std::size_t lane = 0; lane < used; ++lane) {
      std::uint8_t* const out = batch.out + (first + lane) * batch.out_stride + done;
      if (batch.out_bytes - done >= 8) {
        std::memcpy(out, words + 8 * lane, 8);
      } else {
        for (std::size_t j = 0; j < batch.out_bytes - done; ++j) out[j] = words[8 * lane + j];
      }
    }
  }
}

template <class Word>
void finish(const BlockBatch& batch) {
  constexpr std::size_t lanes = sizeof(Word) / 8;
  for (std::size_t first = 0; first < batch.count; first += lanes) {
    const std::size_t left = batch.count - first;
    if (left == 1) {
      finish_group<std::uint64_t>(batch, first, 1);
    } else {
      finish_group<Word>(batch, first, left < lanes ? left : lanes);
    }
  }
}

}  // namespace
}  // namespace forsmith::keccak
// NOLINTEND(*-avoid-c-arrays, *-anonymous-namespace*, google-build-namespaces, cert-dcl59-cpp)
