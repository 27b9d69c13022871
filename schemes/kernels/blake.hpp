#pragma once

// BLAKE-256 and BLAKE-512, the SHA-3 finalists, with a zero salt and one row in each element of a word. The size of
// the element chooses between them. The state is the chaining value, then the count of bits so far as a native word
// of 64 bits.

#include "schemes/kernels/words.hpp"

namespace forsmith::kernels {
namespace {

/// The first digits of pi.
constexpr std::array<std::uint64_t, 16> blake_constants = {
    0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89,
    0x452821e638d01377, 0xbe5466cf34e90c6c, 0xc0ac29b7c97c50dd, 0x3f84d5b5b5470917,
    0x9216d5d98979fb1b, 0xd1310ba698dfb5ac, 0x2ffd72dbd01adfb7, 0xb8e1afed6a267e96,
    0xba7c9045f12c7f99, 0x24a19947b3916cf7, 0x0801f2e2858efc16, 0x636920d871574e69};

/// The order in which each round reads the block, one hex digit a word.
constexpr std::array<std::uint64_t, 10> blake_orders = {
    0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
    0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0};

template <class Word, std::size_t FewestRows = lanes_of<Word>>
class Blake {
 public:
  static constexpr std::size_t lanes = lanes_of<Word>;
  static constexpr std::size_t fewest_rows = FewestRows;

  explicit Blake(const BlockBatch& /*batch*/) {}

  static void hash(const BlockBatch& batch, const Group<lanes>& group) {
    Chain chain;
    for (std::size_t i = 0; i < 8; ++i) chain[i] = gather<Word, std::endian::big>(group.starts.data(), i * size);
    auto bits = load<std::uint64_t>(group.starts[0] + chain_bytes);
    // A block's counter leaves the padding out. All rows have one length, with which their padding ends.
    const std::uint64_t message_bits =
        batch.keep_state ? ~std::uint64_t{0}
                         : gather<std::uint64_t, std::endian::big>(group.rows.data(), batch.blocks * 16 * size - 8);
    for (std::size_t block = 0; block < batch.blocks; ++block, bits += block_bits) {
      Words words;
      for (std::size_t i = 0; i < 16; ++i) {
        words[i] = gather<Word, std::endian::big>(group.rows.data(), (16 * block + i) * size);
      }
      const std::uint64_t counted = bits + block_bits < message_bits ? bits + block_bits : message_bits;
      compress(chain, words, bits < message_bits ? counted : 0);
    }
    scatter<std::endian::big>(group.outs.data(), 0, chain.data(), batch.keep_state ? chain_bytes : batch.out_bytes);
    if (batch.keep_state) {
      for (std::uint8_t* const out : group.outs) store(out + chain_bytes, bits);
    }
  }

 private:
  using Scalar = Element<Word>;
  using Chain = std::array<Word, 8>;
  using Words = std::array<Word, 16>;

  static constexpr std::size_t size = sizeof(Scalar);
  static constexpr std::size_t chain_bytes = 8 * size;
  static constexpr std::size_t block_bits = 8 * 16 * size;
  static constexpr bool wide = size == 8;

  static constexpr Scalar constant(std::size_t index) {
    return static_cast<Scalar>(wide ? blake_constants[index] : blake_constants[index / 2] >> (index % 2 == 0 ? 32 : 0));
  }

  /// For each use of the block in a round: which word it takes, and the constant that goes with it.
  struct Round {
    std::array<std::uint8_t, 16> words;
    std::array<Scalar, 16> constants;
  };
  static constexpr auto schedule = [] {
    std::array<Round, wide ? 16 : 14> rounds{};
    for (std::size_t round = 0; round < rounds.size(); ++round) {
      for (std::size_t use = 0; use < 16; ++use) {
        const auto word = static_cast<std::uint8_t>(blake_orders[round % 10] >> (60 - 4 * use) & 15U);
        rounds[round].words[use] = word;
        rounds[round].constants[use ^ 1U] = constant(word);
      }
    }
    return rounds;
  }();

  /// Half of each of four functions G, on the columns or on the diagonals.
  template <std::size_t Slant, std::size_t Half, std::size_t FirstBits, std::size_t SecondBits>
  FORSMITH_INLINE static void mix(Words& state, const Words& block, const Round& round) {
    unroll<4>([&](auto i) FORSMITH_INLINE {
      constexpr std::size_t use = 8 * Slant + 2 * i + Half;
      const auto at = [&](std::size_t row) FORSMITH_INLINE -> Word& { return state[4 * row + (i + Slant * row) % 4]; };
      at(0) = settled(at(0) + (block[round.words[use]] ^ round.constants[use])) + at(1);
      at(3) = rotate_right<FirstBits>(at(3) ^ at(0));
      at(2) += at(3);
      at(1) = rotate_right<SecondBits>(at(1) ^ at(2));
    });
  }

  static void compress(Chain& chain, const Words& block, std::uint64_t counter) {
    const std::array<Scalar, 4> counters = {0, 0, static_cast<Scalar>(counter),
                                            static_cast<Scalar>(wide ? 0 : counter >> 32U)};
    Words state;
    unroll<8>([&](auto i) FORSMITH_INLINE {
      state[i] = chain[i];
      state[8 + i] = Word{} + (constant(i) ^ counters[i / 2]);
    });
    for (const Round& round : schedule) {
      unroll<2>([&](auto slant) FORSMITH_INLINE {
        mix<slant, 0, wide ? 32 : 16, wide ? 25 : 12>(state, block, round);
        mix<slant, 1, wide ? 16 : 8, wide ? 11 : 7>(state, block, round);
      });
    }
    unroll<8>([&](auto i) FORSMITH_INLINE { chain[i] ^= state[i] ^ state[8 + i]; });
  }
};

}  // namespace
}  // namespace forsmith::kernels
