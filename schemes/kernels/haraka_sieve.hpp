#pragma once

// HarakaS for sieves. A permutation takes only some thirty cycles, so each AES round that a step can skip counts.

#include "schemes/kernels/haraka.hpp"
#include "schemes/kernels/sieve.hpp"

namespace forsmith::kernels {
namespace {

template <std::size_t Ways>
class HarakaSieve {
  using State = std::array<Vector, 4>;

 public:
  static constexpr std::size_t lanes = Ways * halves;
  using Cell = std::array<Vector, Ways>;
  static constexpr std::size_t cell_bytes = 16;
  static constexpr std::size_t state_cells = 4;
  static constexpr std::size_t most_block_cells = 2;

  struct Prepared {
    std::array<Vector, 40> keys;
    /// If only the first block varies: that block of the start, and the others as the first mix finds them.
    State constant;
  };

  static Cell read_cell(const Sources<lanes>& rows, std::size_t offset) {
    Cell cell;
    unroll<Ways>([&](auto way) FORSMITH_INLINE { cell[way] = load_halves(&rows[way * halves], 1, offset); });
    return cell;
  }
  static std::uint32_t tested(const Cell& cell, std::size_t lane, std::size_t offset) {
    return word_in_row(cell, lane, offset);
  }

  static Prepared prepare(const SieveCall<HarakaSieve>& call) {
    Prepared prepared{};
    for (std::size_t i = 0; i < prepared.keys.size(); ++i) prepared.keys[i] = load_twice(call.constants + 16 * i);
    if (!varies_only_first_block(call)) return prepared;
    prepared.constant = {call.start[0][0], call.start[1][0] ^ (*call.block[1])[0], call.start[2][0], call.start[3][0]};
    encrypt<0, 1, 4>(prepared.constant, prepared.keys.data());
    return prepared;
  }

  FORSMITH_INLINE void run(const SieveCall<HarakaSieve>& call, const Prepared& prepared) {
    const SieveStep& step = *call.step;
    // A step that does not end its hash leaves the whole state in `out`, where the next one finds it.
    const Cell* const start = call.start != nullptr ? call.start : last_out_;
    last_out_ = call.out;
    const auto fold_constants = [&](State& state, auto way) FORSMITH_INLINE {
      state = prepared.constant;
      state[0] ^= (*call.block[0])[way];
      encrypt<0, 0, 1>(state, prepared.keys.data());
    };
    const auto absorb = [&](State& state, auto way) FORSMITH_INLINE {
      unroll<4>([&](auto i) FORSMITH_INLINE { state[i] = start[i][way]; });
      unroll<2>([&](auto i) FORSMITH_INLINE { state[i] ^= (*call.block[i])[way]; });
      encrypt<0>(state, prepared.keys.data());
    };
    // The compiler drops the AES rounds and shuffles that an ending does not use.
    const auto keep_first_block = [&](State& state, auto way) FORSMITH_INLINE {
      haraka_mix(state);
      call.out[0][way] = state[0];
    };
    const auto keep_instance = [&](State& state, auto way) FORSMITH_INLINE {
      // The last mix would move the first word of the last block to bytes 24 to 27.
      call.out[1][way] = rotate_halves<8>(state[3]);
    };
    const auto keep_state = [&](State& state, auto way) FORSMITH_INLINE {
      haraka_mix(state);
      unroll<4>([&](auto i) FORSMITH_INLINE { call.out[i][way] = state[i]; });
    };

    if (varies_only_first_block(call) && step.ends && step.read_end <= 16) {
      permute(prepared, fold_constants, keep_first_block);
    } else if (varies_only_first_block(call)) {
      permute(prepared, fold_constants, keep_state);
    } else if (step.ends && step.read_from == 24 && step.read_end == 28) {
      permute(prepared, absorb, keep_instance);
    } else {
      permute(prepared, absorb, keep_state);
    }
  }

 private:
  static bool varies_only_first_block(const SieveCall<HarakaSieve>& call) {
    return call.start != nullptr && call.varying == 1;
  }

  /// The two AES rounds of one of Haraka's, on the blocks from `First` up to `End`.
  template <std::size_t Round, std::size_t First = 0, std::size_t End = 4>
  FORSMITH_INLINE static void encrypt(State& state, const Vector* keys) {
    // Each way loads the keys again, or else the compiler would spill the state to hold them.
    asm volatile("" : "+r"(keys));
    unroll<8>([&](auto step) FORSMITH_INLINE {
      constexpr std::size_t block = step % 4;
      if constexpr (block >= First && block < End) state[block] = aes_round(state[block], keys[8 * Round + step]);
    });
  }

  /// `begin` does the first round up to its mix, and `finish` the last mix. One way's AES rounds alternate with
  /// another's mix, because they use different units of the processor.
  template <class Begin, class Finish>
  FORSMITH_INLINE static void permute(const Prepared& prepared, Begin begin, Finish finish) {
    std::array<State, Ways> states;
    const auto end_turn = [&](auto turn) FORSMITH_INLINE {
      constexpr std::size_t way = turn % Ways;
      if constexpr (turn / Ways < 4) {
        haraka_mix(states[way]);
      } else {
        finish(states[way], way);
      }
    };
    constexpr std::size_t lag = Ways > 1 ? 1 : 0;
    unroll<5 * Ways + lag>([&](auto turn) FORSMITH_INLINE {
      if constexpr (turn < Ways) {
        begin(states[turn], turn);
      } else if constexpr (turn < 5 * Ways) {
        encrypt<turn / Ways>(states[turn % Ways], prepared.keys.data());
      }
      if constexpr (turn >= lag) end_turn(std::integral_constant<std::size_t, turn - lag>{});
    });
  }

  const Cell* last_out_ = nullptr;
};

}  // namespace
}  // namespace forsmith::kernels
