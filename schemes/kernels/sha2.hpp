#pragma once

// The SHA-256 and SHA-512 compression functions (FIPS 180-4), with one row in each element of a
// word. The size of the element chooses between them.

#include "schemes/kernels/sha2_constants.hpp"
#include "schemes/kernels/sieve.hpp"

namespace forsmith::kernels {
namespace {

template <class Word, std::size_t FewestRows = lanes_of<Word>>
class Sha2 : public NothingPrepared {
 public:
  static constexpr std::size_t lanes = lanes_of<Word>;
  static constexpr std::size_t fewest_rows = FewestRows;

  Sha2() = default;
  explicit Sha2(const BlockBatch& /*batch*/) {}

  static void hash(const BlockBatch& batch, const Group<lanes>& group) {
    State state;
    for (std::size_t i = 0; i < state.size(); ++i) {
      state[i] = gather<Word, std::endian::big>(group.starts.data(), i * size, batch.start_stride == 0);
    }
    for (std::size_t block = 0; block < batch.blocks; ++block) {
      Schedule schedule;
      for (std::size_t i = 0; i < schedule.size(); ++i) {
        const std::size_t offset = (16 * block + i) * size;
        schedule[i] = gather<Word, std::endian::big>(group.rows.data(), offset, is_shared_at(batch, offset));
      }
      compress(state, schedule);
    }
    scatter<std::endian::big>(group.outs.data(), 0, state.data(), batch.out_bytes);
  }

  static constexpr std::size_t cell_bytes = 8;
  static constexpr std::size_t cell_words = cell_bytes / sizeof(Element<Word>);
  using Cell = std::array<Word, cell_words>;
  static constexpr std::size_t state_cells = 8 / cell_words;
  static constexpr std::size_t most_block_cells = 16 / cell_words;

  static Cell read_cell(const Sources<lanes>& rows, std::size_t offset) {
    Cell cell;
    unroll<cell_words>([&](auto i) { cell[i] = gather<Word, std::endian::big>(rows.data(), offset + i * size); });
    return cell;
  }
  static std::uint64_t tested(const Cell& cell, std::size_t lane, std::size_t offset) {
    return element(cell[offset / size], lane);
  }

  void run(const SieveCall<Sha2>& call, Prepared /*nothing*/) {
    // Each step leaves its whole state in `out`, where the next one finds it.
    const Cell* const start = call.start != nullptr ? call.start : last_out_;
    State state;
    unroll<8>([&](auto i) FORSMITH_INLINE { state[i] = start[i / cell_words][i % cell_words]; });
    Schedule schedule;
    unroll<16>([&](auto i) FORSMITH_INLINE { schedule[i] = (*call.block[i / cell_words])[i % cell_words]; });
    compress(state, schedule);
    unroll<8>([&](auto i) FORSMITH_INLINE { call.out[i / cell_words][i % cell_words] = state[i]; });
    last_out_ = call.out;
  }

 private:
  using State = std::array<Word, 8>;
  using Schedule = std::array<Word, 16>;

  static constexpr std::size_t size = sizeof(Element<Word>);
  static constexpr bool wide = size == 8;
  static constexpr std::size_t rounds = wide ? 80 : 64;

  template <std::size_t First, std::size_t Second, std::size_t Third>
  FORSMITH_INLINE static Word big_sigma(Word x) {
    return rotate_right<First>(x) ^ rotate_right<Second>(x) ^ rotate_right<Third>(x);
  }

  template <std::size_t First, std::size_t Second, std::size_t Shift>
  FORSMITH_INLINE static Word small_sigma(Word x) {
    return rotate_right<First>(x) ^ rotate_right<Second>(x) ^ (x >> Shift);
  }

  static void extend(Schedule& w) {
    unroll<16>([&](auto t) FORSMITH_INLINE {
      w[t] += w[(t + 9) % 16] + small_sigma<wide ? 1 : 7, wide ? 8 : 18, wide ? 7 : 3>(w[(t + 1) % 16]) +
              small_sigma<wide ? 19 : 17, wide ? 61 : 19, wide ? 6 : 10>(w[(t + 14) % 16]);
    });
  }

  static void compress(State& state, Schedule& schedule) {
    State v = state;
    for (std::size_t first = 0; first < rounds; first += 16) {
      if (first != 0) extend(schedule);
      unroll<16>([&](auto t) FORSMITH_INLINE {
        // The eight variables change names from round to round, and stay in place.
        const auto at = [&](std::size_t name) FORSMITH_INLINE -> Word& { return v[(name + 16 - t) % 8]; };
        const Word a = at(0);
        const Word e = at(4);
        const auto constant = static_cast<Element<Word>>(sha2_constants[first + t] >> (wide ? 0 : 32));
        const Word sum = at(7) + schedule[t] + constant + (((at(5) ^ at(6)) & e) ^ at(6)) +
                         big_sigma<wide ? 14 : 6, wide ? 18 : 11, wide ? 41 : 25>(e);
        at(3) += sum;
        at(7) = sum + (((a ^ at(1)) & (at(1) ^ at(2))) ^ at(1)) +
                big_sigma<wide ? 28 : 2, wide ? 34 : 13, wide ? 39 : 22>(a);
      });
    }
    unroll<8>([&](auto i) FORSMITH_INLINE { state[i] += v[i]; });
  }

  const Cell* last_out_ = nullptr;
};

}  // namespace
}  // namespace forsmith::kernels
