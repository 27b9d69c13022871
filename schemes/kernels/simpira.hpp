#pragma once

// Simpira v2 on two and four AES blocks, with the input fed forward: F and H of SPHINCS-Simpira. Each half of a vector
// is one row, and `Ways` vectors run side by side to hide the round's latency.

#include "schemes/kernels/aes_round.hpp"
#include "schemes/kernels/masked_nodes.hpp"

namespace forsmith::kernels {
namespace {

template <std::size_t Ways>
class Simpira {
 public:
  static constexpr std::size_t lanes = Ways * halves;
  template <std::size_t Width>
  using Blocks = std::array<std::array<Vector, Ways>, Width>;
  using Nodes = Blocks<2>;

  FORSMITH_INLINE static Nodes load(const Sources<lanes>& rows, std::size_t offset) {
    Nodes nodes;
    each([&](auto block, auto way)
             FORSMITH_INLINE { nodes[block][way] = load_halves(&rows[way * halves], 1, offset + 16 * block); });
    return nodes;
  }

  FORSMITH_INLINE static void store(const Targets<lanes>& outs, std::size_t offset, const Nodes& nodes) {
    each([&](auto block, auto way)
             FORSMITH_INLINE { store_halves(&outs[way * halves], 1, offset + 16 * block, nodes[block][way], 16); });
  }

  FORSMITH_INLINE static Nodes masked(Nodes nodes, const std::uint8_t* mask) {
    each([&](auto block, auto way) FORSMITH_INLINE { nodes[block][way] ^= load_twice(mask + 16 * block); });
    return nodes;
  }

  FORSMITH_INLINE static Nodes f(const Nodes& nodes) { return fed_forward<2>(nodes); }

  FORSMITH_INLINE static Nodes h(const Nodes& left, const Nodes& right) {
    Blocks<4> both;
    each([&](auto block, auto way) FORSMITH_INLINE {
      both[block][way] = left[block][way];
      both[2 + block][way] = right[block][way];
    });
    return fed_forward<4>(both);
  }

 private:
  static constexpr std::size_t rounds = 15;

  template <class Step>
  FORSMITH_INLINE static void each(Step step) {
    unroll<2 * Ways>([&](auto i) FORSMITH_INLINE { step(i % 2, i / 2); });
  }

  template <std::size_t Width>
  FORSMITH_INLINE static Nodes fed_forward(const Blocks<Width>& input) {
    Blocks<Width> state = input;
    unroll<rounds * Width / 2>([&](auto step) FORSMITH_INLINE {
      constexpr std::size_t from = Width == 2 ? step % 2 : (step / 2 + 2 * (step % 2)) % 4;
      constexpr std::size_t to = (from + 1) % Width;
      const Vector constant = round_constant<(step + 1) ^ Width>();
      // The second AES round of a Feistel function has no key, so its key input does the Feistel XOR.
      unroll<Ways>([&](auto way) FORSMITH_INLINE {
        state[to][way] = aes_round(aes_round(state[from][way], constant), state[to][way]);
      });
    });
    Nodes nodes;
    each([&](auto block, auto way) FORSMITH_INLINE { nodes[block][way] = state[block][way] ^ input[block][way]; });
    return nodes;
  }

  template <std::size_t Counter>
  FORSMITH_INLINE static Vector round_constant() {
    return []<std::size_t... Index>(std::index_sequence<Index...>) FORSMITH_INLINE {
      return Vector(Vector32{static_cast<std::uint32_t>((0x10 * (Index % 4)) ^ Counter)...});
    }(std::make_index_sequence<4 * halves>{});
  }
};

/// As many ways as the registers hold. Narrow groups after them still overlap, because they do not depend on each
/// other.
template <template <class, std::size_t> class Kernel, std::size_t Ways>
constexpr BlockKernel pipelined_simpira{
    cascade<Kernel<Simpira<Ways>, Ways * halves>, Kernel<Simpira<2>, halves + 1>, Kernel<Simpira<1>, 1>>};

}  // namespace
}  // namespace forsmith::kernels
