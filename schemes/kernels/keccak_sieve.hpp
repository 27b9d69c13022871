#pragma once

// The sieve's steps on sliced Keccak. A round cannot begin until the one before has stored its last parity, so two
// states, the *ways*, take turns.

#include "schemes/kernels/keccak_sliced.hpp"

namespace forsmith::kernels {
namespace {

class SlicedKeccakSieve {
 public:
  static constexpr std::size_t ways = 2;
  static constexpr std::size_t lanes = ways * plane_lanes;
  static constexpr std::size_t cell_bytes = 8;
  static constexpr std::size_t state_cells = 25;
  static constexpr std::size_t most_block_cells = 21;

  /// The four slices of a word, for each way in turn.
  using Cell = std::array<Vector, 4 * ways>;
  using Call = SieveCall<SlicedKeccakSieve>;
  /// The first state of a step that starts a hash. A run rewrites only the words that vary.
  using Prepared = SlicedKeccakState;

  // NOLINTNEXTLINE(*-use-equals-default): the default would zero the states for each run of candidates
  SlicedKeccakSieve() {}

  static Cell read_cell(const Sources<lanes>& rows, std::size_t offset) {
    Cell cell;
    for (std::size_t way = 0; way < ways; ++way) {
      Sources<plane_lanes> own;
      unroll<plane_lanes>([&](auto lane) FORSMITH_INLINE { own[lane] = rows[way * plane_lanes + lane]; });
      const Planes planes = load_planes(own, offset);
      unroll<4>([&](auto slice)
                    FORSMITH_INLINE { cell[4 * way + slice] = zip_low<1>(planes[slice], planes[slice + 4]); });
    }
    return cell;
  }

  static unsigned zero_lanes(const Cell& cell) {
    unsigned zeros = 0;
    unroll<ways>([&](auto way) FORSMITH_INLINE {
      const Vector any = cell[4 * way] | cell[4 * way + 1] | cell[4 * way + 2] | cell[4 * way + 3];
      unroll<halves>([&](auto half) FORSMITH_INLINE {
        std::uint64_t rows = any[2 * half] | any[2 * half + 1];
        for (const unsigned shift : {32U, 16U, 8U}) rows |= rows >> shift;
        zeros |= static_cast<unsigned>(~rows & 0xffU) << (way * plane_lanes + 8 * half);
      });
    });
    return zeros;
  }

  static Prepared prepare(const Call& call) {
    Prepared first{};
    for (std::size_t i = 0; call.start != nullptr && i < state_cells; ++i) {
      const bool adds_constant = i < call.block_cells && (call.varying >> i & 1U) == 0;
      for (std::size_t slice = 0; slice < 4; ++slice) {
        first.words[slice][i] = call.start[i][slice] ^ (adds_constant ? (*call.block[i])[slice] : Vector{});
      }
    }
    return first;
  }

  void run(const Call& call, Prepared& first) {
    for (std::size_t way = 0; way < ways; ++way) {
      SlicedKeccakState& state = call.start != nullptr ? first : states_[way];
      absorb(call, way, state);
      state.round<5>(spares_[way], 0);
    }
    for (std::size_t number = 1; number + 1 < keccak_rounds; number += 2) {
      for (std::size_t way = 0; way < ways; ++way) spares_[way].round<5>(states_[way], number);
      for (std::size_t way = 0; way < ways; ++way) states_[way].round<5>(spares_[way], number + 1);
    }
    for (std::size_t way = 0; way < ways; ++way) {
      if (call.step->ends && call.step->read_end <= keccak_front_bytes) {
        spares_[way].round<1>(states_[way], keccak_rounds - 1);
      } else {
        spares_[way].round<5>(states_[way], keccak_rounds - 1);
      }
    }
    for (std::size_t i = call.step->read_from / cell_bytes; i < call.out_cells; ++i) {
      Cell& out = call.out[i];
      unroll<4 * ways>([&](auto part) FORSMITH_INLINE { out[part] = states_[part / 4].words[part % 4][i]; });
    }
  }

 private:
  FORSMITH_INLINE static void absorb(const Call& call, std::size_t way, SlicedKeccakState& state) {
    const Cell* const start = call.start;
    const unsigned all = (1U << call.block_cells) - 1;
    for (unsigned cells = start != nullptr ? call.varying : all; cells != 0; cells &= cells - 1) {
      const auto i = static_cast<std::size_t>(__builtin_ctz(cells));
      const Vector* const added = &(*call.block[i])[4 * way];
      unroll<4>([&](auto slice) FORSMITH_INLINE {
        state.words[slice][i] = (start != nullptr ? start[i][slice] : state.words[slice][i]) ^ added[slice];
      });
    }
    state.prepare_theta();
  }

  std::array<SlicedKeccakState, ways> states_;
  std::array<SlicedKeccakState, ways> spares_;
};

}  // namespace
}  // namespace forsmith::kernels
