#pragma once

// Haraka v2 and its sponge. Each half of a vector is one
// row, and `Ways` vectors run side by side to hide the round's latency.

#include "schemes/kernels/aes_round.hpp"

namespace forsmith::kernels {
namespace {

/// The shuffle of 32-bit words that ends each round.
template <std::size_t Width>
FORSMITH_INLINE inline void haraka_mix(std::array<Vector, Width>& state) {
  const Vector low = zip_low<4>(state[0], state[1]);
  const Vector high = zip_high<4>(state[0], state[1]);
  if constexpr (Width == 2) {
    state[0] = low;
    state[1] = high;
  } else {
    const Vector other_low = zip_low<4>(state[2], state[3]);
    const Vector other_high = zip_high<4>(state[2], state[3]);
    state[0] = zip_high<4>(high, other_high);
    state[1] = zip_low<4>(other_low, low);
    state[2] = zip_high<4>(other_low, low);
    state[3] = zip_low<4>(high, other_high);
  }
}

/// The Haraka permutation of `Width` AES blocks, 2 or 4, as a sponge state.
template <std::size_t Width, std::size_t Ways>
class Haraka {
 public:
  static constexpr std::size_t lanes = Ways * halves;
  static constexpr std::size_t bytes = 16 * Width;

  static std::size_t rate(const BlockBatch& /*batch*/) { return 32; }

  FORSMITH_INLINE void load(const BlockBatch& batch, const Sources<lanes>& starts) {
    if (batch.start_stride != 0) {
      assign(starts);
      return;
    }
    unroll<Ways>([&](auto way) FORSMITH_INLINE {
      unroll<Width>([&](auto i) FORSMITH_INLINE { states_[way][i] = load_twice(batch.start + 16 * i); });
    });
  }

  FORSMITH_INLINE void assign(const Sources<lanes>& rows) {
    states_ = {};
    add<Width>(rows, 0);
  }

  FORSMITH_INLINE void absorb(const BlockBatch& /*batch*/, const Sources<lanes>& rows, std::size_t offset) {
    add<2>(rows, offset);
  }

  FORSMITH_INLINE void update(const BlockBatch& batch, std::size_t /*needed*/) {
    const std::uint8_t* keys = batch.constants;
    // Forty keys do not fit the registers: keep the compiler from copying them to the stack.
    asm volatile("" : "+r"(keys));
    unroll<5>([&](auto round) FORSMITH_INLINE {
      unroll<2 * Width>([&](auto step) FORSMITH_INLINE {
        const Vector key = load_twice(keys + 16 * (2 * Width * round + step));
        unroll<Ways>([&](auto way)
                         FORSMITH_INLINE { states_[way][step % Width] = aes_round(states_[way][step % Width], key); });
      });
      unroll<Ways>([&](auto way) FORSMITH_INLINE { haraka_mix(states_[way]); });
    });
  }

  FORSMITH_INLINE void store(const Targets<lanes>& outs, std::size_t offset, std::size_t size) const {
    if (size == 16) {
      store_block<0>(outs, offset, 16);
      return;
    }
    if (size == 32) {
      store_block<0>(outs, offset, 16);
      store_block<1>(outs, offset + 16, 16);
      return;
    }
    unroll<Width>([&](auto i) FORSMITH_INLINE {
      if (16 * i < size) store_block<i>(outs, offset + 16 * i, size - 16 * i);
    });
  }

  /// Feeds the input forward and, for Haraka-512, keeps the four words that make its digest.
  FORSMITH_INLINE void finish_digest(const Sources<lanes>& rows) {
    add<Width>(rows, 0);
    if constexpr (Width == 4) {
      unroll<Ways>([&](auto way) FORSMITH_INLINE {
        State& state = states_[way];
        state[0] = zip_high<8>(state[0], state[1]);
        state[1] = zip_low<8>(state[2], state[3]);
      });
    }
  }

 private:
  using State = std::array<Vector, Width>;

  template <std::size_t Blocks>
  FORSMITH_INLINE void add(const Sources<lanes>& rows, std::size_t offset) {
    unroll<Ways>([&](auto way) FORSMITH_INLINE {
      unroll<Blocks>([&](auto i)
                         FORSMITH_INLINE { states_[way][i] ^= load_halves(&rows[way * halves], 1, offset + 16 * i); });
    });
  }

  template <std::size_t Block>
  FORSMITH_INLINE void store_block(const Targets<lanes>& outs, std::size_t offset, std::size_t size) const {
    unroll<Ways>([&](auto way)
                     FORSMITH_INLINE { store_halves(&outs[way * halves], 1, offset, states_[way][Block], size); });
  }

  std::array<State, Ways> states_;
};

/// Haraka-256 or Haraka-512 of rows that are exactly one input long.
template <class State, std::size_t FewestRows>
struct HarakaDigest {
  static constexpr std::size_t lanes = State::lanes;
  static constexpr std::size_t fewest_rows = FewestRows;

  explicit HarakaDigest(const BlockBatch& /*batch*/) {}

  FORSMITH_INLINE static void hash(const BlockBatch& batch, const Group<lanes>& group) {
    State state;
    state.assign(group.rows);
    state.update(batch, State::bytes);
    state.finish_digest(group.rows);
    state.store(group.outs, 0, batch.out_bytes);
  }
};

template <std::size_t Width, std::size_t Ways>
constexpr BlockKernel haraka_digest{
    cascade<HarakaDigest<Haraka<Width, Ways>, Ways * halves>, HarakaDigest<Haraka<Width, 1>, 1>>};

template <std::size_t Ways>
constexpr auto haraka_sponge = cascade<Sponge<Haraka<4, Ways>>, Sponge<Haraka<4, 1>, 1>>;

}  // namespace
}  // namespace forsmith::kernels
