#pragma once

// The ChaCha12 permutation, with one row in each element of a word, and the three things that SPHINCS-256 makes of
// it: F, H and the stream.

#include "schemes/kernels/masked_nodes.hpp"
#include "schemes/kernels/simd.hpp"

namespace forsmith::kernels {
namespace {

template <class Word>
class ChaCha {
 public:
  static constexpr std::size_t lanes = lanes_of<Word>;
  using Nodes = std::array<Word, 8>;
  using State = std::array<Word, 16>;

  FORSMITH_INLINE static Nodes load(const Sources<lanes>& rows, std::size_t offset) {
    Nodes nodes;
    if constexpr (lanes == 1) {
      unroll<8>([&](auto i) FORSMITH_INLINE { nodes[i] = kernels::load<Word>(rows[0] + offset + 4 * i); });
    } else {
      unroll<8>([&](auto i) FORSMITH_INLINE { nodes[i] = Word(load_halves(&rows[i % 4], 4, offset + i / 4 * 16)); });
      transpose(nodes);
    }
    return nodes;
  }

  FORSMITH_INLINE static void store(const Targets<lanes>& outs, std::size_t offset, Nodes nodes) {
    if constexpr (lanes == 1) {
      unroll<8>([&](auto i) FORSMITH_INLINE { kernels::store(outs[0] + offset + 4 * i, nodes[i]); });
    } else {
      transpose(nodes);
      unroll<8>([&](auto i)
                    FORSMITH_INLINE { store_halves(&outs[i % 4], 4, offset + i / 4 * 16, Vector(nodes[i]), 16); });
    }
  }

  FORSMITH_INLINE static Nodes masked(Nodes nodes, const std::uint8_t* mask) {
    unroll<8>([&](auto i) FORSMITH_INLINE { nodes[i] ^= kernels::load<std::uint32_t>(mask + 4 * i); });
    return nodes;
  }

  FORSMITH_INLINE static Nodes f(const Nodes& nodes) { return half<0>(absorb_first(nodes)); }

  FORSMITH_INLINE static Nodes h(const Nodes& left, const Nodes& right) {
    State state = absorb_first(left);
    unroll<8>([&](auto i) FORSMITH_INLINE { state[i] ^= right[i]; });
    return half<0>(permuted(state));
  }

  /// A block of the stream, whose nonce is zero.
  FORSMITH_INLINE static State stream(const Nodes& key, Word counter_low, Word counter_high) {
    State input{};
    unroll<4>([&](auto i) FORSMITH_INLINE { input[i] += text_word("expand 32-byte k", i); });
    unroll<8>([&](auto i) FORSMITH_INLINE { input[4 + i] = key[i]; });
    input[12] = counter_low;
    input[13] = counter_high;
    State state = permuted(input);
    unroll<16>([&](auto i) FORSMITH_INLINE { state[i] += input[i]; });
    return state;
  }

  template <std::size_t Which>
  FORSMITH_INLINE static Nodes half(const State& state) {
    Nodes nodes;
    unroll<8>([&](auto i) FORSMITH_INLINE { nodes[i] = state[8 * Which + i]; });
    return nodes;
  }

 private:
  FORSMITH_INLINE static std::uint32_t text_word(const char* text, std::size_t index) {
    return kernels::load<std::uint32_t>(reinterpret_cast<const std::uint8_t*>(text) + 4 * index);
  }

  /// Swaps the roles of row and word, in each group of four vectors.
  FORSMITH_INLINE static void transpose(Nodes& nodes) {
    unroll<2>([&](auto group) FORSMITH_INLINE {
      const auto at = [&](std::size_t i) FORSMITH_INLINE { return Vector(nodes[4 * group + i]); };
      const std::array<Vector, 4> pairs = {zip_low<4>(at(0), at(1)), zip_high<4>(at(0), at(1)),
                                           zip_low<4>(at(2), at(3)), zip_high<4>(at(2), at(3))};
      unroll<2>([&](auto i) FORSMITH_INLINE {
        nodes[4 * group + 2 * i] = Word(zip_low<8>(pairs[i], pairs[2 + i]));
        nodes[4 * group + 2 * i + 1] = Word(zip_high<8>(pairs[i], pairs[2 + i]));
      });
    });
  }

  FORSMITH_INLINE static State absorb_first(const Nodes& nodes) {
    State state;
    unroll<8>([&](auto i) FORSMITH_INLINE {
      state[i] = nodes[i];
      state[8 + i] = Word{} + text_word("expand 32-byte to 64-byte state!", i);
    });
    return permuted(state);
  }

  /// Half of each of a round's four quarter rounds. Side by side, they hide each other's latency.
  template <std::size_t Slant, std::size_t FirstBits, std::size_t SecondBits>
  FORSMITH_INLINE static void half_round(State& state) {
    const auto at = [&](std::size_t row, std::size_t i)
                        FORSMITH_INLINE -> Word& { return state[4 * row + (i + Slant * row) % 4]; };
    unroll<4>([&](auto i) FORSMITH_INLINE {
      at(0, i) += at(1, i);
      at(3, i) = rotate_right<32 - FirstBits>(at(3, i) ^ at(0, i));
    });
    unroll<4>([&](auto i) FORSMITH_INLINE {
      at(2, i) += at(3, i);
      at(1, i) = rotate_right<32 - SecondBits>(at(1, i) ^ at(2, i));
    });
  }

  FORSMITH_INLINE static State permuted(State state) {
#pragma GCC unroll 1
    for (int double_round = 0; double_round < 6; ++double_round) {
      unroll<2>([&](auto slant) FORSMITH_INLINE {
        half_round<slant, 16, 12>(state);
        half_round<slant, 8, 7>(state);
      });
    }
    return state;
  }
};

/// A row is a key, and its start is a block number. The output is that block of the stream, or its first half.
template <class Word, std::size_t FewestRows = lanes_of<Word>>
struct ChaChaStream {
  static constexpr std::size_t lanes = lanes_of<Word>;
  static constexpr std::size_t fewest_rows = FewestRows;

  explicit ChaChaStream(const BlockBatch& /*batch*/) {}

  FORSMITH_INLINE static void hash(const BlockBatch& batch, const Group<lanes>& group) {
    using Core = ChaCha<Word>;
    const auto block =
        Core::stream(Core::load(group.rows, 0), gather<Word, std::endian::little>(group.starts.data(), 0),
                     gather<Word, std::endian::little>(group.starts.data(), 4));
    Core::store(group.outs, 0, Core::template half<0>(block));
    if (batch.out_bytes > 32) Core::store(group.outs, 32, Core::template half<1>(block));
  }
};

}  // namespace
}  // namespace forsmith::kernels
