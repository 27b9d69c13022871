#pragma once

// The sponge of Ascon-Hash v1.2, with one row in each element of a word. A round is a long chain
// of dependent steps, so `Ways` states run side by side to keep the processor busy.

#include "schemes/kernels/sieve.hpp"

namespace forsmith::kernels {
namespace {

template <class Word, std::size_t Ways = 1>
class Ascon : public NothingPrepared {
 public:
  static constexpr std::size_t lanes = Ways * lanes_of<Word>;
  static constexpr std::size_t bytes = 40;

  static std::size_t rate(const BlockBatch& /*batch*/) { return 8; }

  FORSMITH_INLINE void load(const BlockBatch& batch, const Sources<lanes>& starts) {
    unroll<Ways>([&](auto way) FORSMITH_INLINE {
      unroll<5>([&](auto i) FORSMITH_INLINE { states_[way][i] = read(starts, way, 8 * i, batch.start_stride == 0); });
    });
  }

  FORSMITH_INLINE void absorb(const BlockBatch& batch, const Sources<lanes>& rows, std::size_t offset) {
    unroll<Ways>([&](auto way)
                     FORSMITH_INLINE { states_[way][0] ^= read(rows, way, offset, is_shared_at(batch, offset)); });
  }

  FORSMITH_INLINE void update(const BlockBatch& /*batch*/, std::size_t /*needed*/) { permute(); }

  FORSMITH_INLINE void store(const Targets<lanes>& outs, std::size_t offset, std::size_t size) const {
    unroll<Ways>([&](auto way) FORSMITH_INLINE {
      const State state = states_[way];
      scatter<std::endian::big>(&outs[way * lanes_of<Word>], offset, state.data(), size);
    });
  }

  using Cell = std::array<Word, Ways>;
  static constexpr std::size_t cell_bytes = 8;
  static constexpr std::size_t state_cells = 5;
  static constexpr std::size_t most_block_cells = 1;

  static Cell read_cell(const Sources<lanes>& rows, std::size_t offset) {
    Cell cell;
    unroll<Ways>([&](auto way) FORSMITH_INLINE { cell[way] = read(rows, way, offset, false); });
    return cell;
  }
  static std::uint64_t tested(const Cell& cell, std::size_t lane, std::size_t /*offset*/) {
    return element(cell[lane / lanes_of<Word>], lane % lanes_of<Word>);
  }

  FORSMITH_INLINE void run(const SieveCall<Ascon>& call, Prepared /*nothing*/) {
    unroll<Ways>([&](auto way) FORSMITH_INLINE {
      if (call.start != nullptr) unroll<5>([&](auto i) FORSMITH_INLINE { states_[way][i] = call.start[i][way]; });
      states_[way][0] ^= (*call.block[0])[way];
    });
    permute();
    unroll<Ways>([&](auto way) FORSMITH_INLINE { call.out[0][way] = states_[way][0]; });
  }

 private:
  using State = std::array<Word, 5>;

  static constexpr std::array<std::uint64_t, 12> constants{0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5,
                                                           0x96, 0x87, 0x78, 0x69, 0x5a, 0x4b};

  FORSMITH_INLINE static Word read(const Sources<lanes>& rows, std::size_t way, std::size_t offset, bool is_shared) {
    return gather<Word, std::endian::big>(&rows[way * lanes_of<Word>], offset, is_shared);
  }

  template <std::size_t First, std::size_t Second>
  FORSMITH_INLINE static Word diffuse(Word x) {
    return x ^ rotate_right<First>(x) ^ rotate_right<Second>(x);
  }

  FORSMITH_INLINE void permute() {
#pragma GCC unroll 4
    for (const std::uint64_t& constant : constants) {
      unroll<Ways>([&](auto way) FORSMITH_INLINE { round(states_[way], constant); });
    }
  }

  FORSMITH_INLINE static void round(State& x, std::uint64_t constant) {
    x[0] ^= x[4];
    x[4] ^= x[3];
    x[2] ^= x[1] ^ constant;
    State t;
    unroll<5>([&](auto i) FORSMITH_INLINE { t[i] = x[i] ^ (~x[(i + 1) % 5] & x[(i + 2) % 5]); });
    x[0] = diffuse<19, 28>(t[0] ^ t[4]);
    x[1] = diffuse<61, 39>(t[1] ^ t[0]);
    x[2] = ~diffuse<1, 6>(t[2]);
    x[3] = diffuse<10, 17>(t[3] ^ t[2]);
    x[4] = diffuse<7, 41>(t[4]);
  }

  std::array<State, Ways> states_;
};

}  // namespace
}  // namespace forsmith::kernels
