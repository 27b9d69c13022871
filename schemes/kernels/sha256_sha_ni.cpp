// SHA-256 with the x86 SHA extensions. A round instruction waits for the one before, so several
// rows run side by side.

#include <immintrin.h>

#include "schemes/kernels/sha2_constants.hpp"
#include "schemes/kernels/sieve.hpp"

namespace forsmith::kernels {
namespace {

/// Four words of the state or of the message schedule.
using Quad = std::uint32_t __attribute__((vector_size(16)));

constexpr auto constants = [] {
  std::array<Quad, 16> quads{};
  for (std::size_t i = 0; i < quads.size(); ++i) {
    const auto upper = [&](std::size_t j) { return static_cast<std::uint32_t>(sha2_constants[4 * i + j] >> 32); };
    quads[i] = Quad{upper(0), upper(1), upper(2), upper(3)};
  }
  return quads;
}();

/// The eight variables, in the order that the round instruction wants.
struct State {
  Quad feba;
  Quad hgdc;

  FORSMITH_INLINE static Quad reversed(Quad quad) { return pick_bytes<reversed_source<16>>(quad, quad); }

  FORSMITH_INLINE static State from_digest(const std::uint8_t* digest) {
    const Quad dcba = reversed(load<Quad>(digest));
    const Quad hgfe = reversed(load<Quad>(digest + 16));
    return {__builtin_shufflevector(hgfe, dcba, 2, 3, 6, 7), __builtin_shufflevector(hgfe, dcba, 0, 1, 4, 5)};
  }

  FORSMITH_INLINE static State from_words(Quad abcd, Quad efgh) {
    return {__builtin_shufflevector(efgh, abcd, 1, 0, 5, 4), __builtin_shufflevector(efgh, abcd, 3, 2, 7, 6)};
  }
  [[nodiscard]] FORSMITH_INLINE Quad abcd() const { return __builtin_shufflevector(feba, hgdc, 3, 2, 7, 6); }
  [[nodiscard]] FORSMITH_INLINE Quad efgh() const { return __builtin_shufflevector(feba, hgdc, 1, 0, 5, 4); }

  FORSMITH_INLINE void to_digest(std::uint8_t* digest, std::size_t bytes) const {
    store_front(digest, Chunk(reversed(__builtin_shufflevector(hgdc, feba, 2, 3, 6, 7))), bytes);
    if (bytes <= 16) return;
    store_front(digest + 16, Chunk(reversed(__builtin_shufflevector(hgdc, feba, 0, 1, 4, 5))), bytes - 16);
  }

  FORSMITH_INLINE void four_rounds(Quad addends) {
    const auto low = __m128i(addends);
    hgdc = Quad(_mm_sha256rnds2_epu32(__m128i(hgdc), __m128i(feba), low));
    feba = Quad(_mm_sha256rnds2_epu32(__m128i(feba), __m128i(hgdc), _mm_shuffle_epi32(low, 0x0e)));
  }
};

class Schedule {
 public:
  FORSMITH_INLINE void read(const std::uint8_t* block) {
    unroll<4>([&](auto i) FORSMITH_INLINE { quads_[i] = in_order<std::endian::big>(load<Quad>(block + 16 * i)); });
  }

  FORSMITH_INLINE void set(std::size_t i, Quad words) { quads_[i] = words; }

  /// `addends` of all steps.
  [[nodiscard]] std::array<Quad, 16> all_addends() {
    std::array<Quad, 16> all;
    unroll<16>([&](auto step) FORSMITH_INLINE {
      all[step] = addends<step>();
      advance<step>();
    });
    return all;
  }

  /// The schedule plus the constants for rounds 4 * Step and on. Steps must come in order.
  template <std::size_t Step>
  FORSMITH_INLINE Quad addends() const {
    return quads_[Step % 4] + constants[Step];
  }

  template <std::size_t Step>
  FORSMITH_INLINE void advance() {
    if constexpr (Step < 12) {
      const auto at = [&](std::size_t ahead) FORSMITH_INLINE { return __m128i(quads_[(Step + ahead) % 4]); };
      const Quad sum = Quad(_mm_sha256msg1_epu32(at(0), at(1))) + Quad(_mm_alignr_epi8(at(3), at(2), 4));
      quads_[Step % 4] = Quad(_mm_sha256msg2_epu32(__m128i(sum), at(3)));
    }
  }

 private:
  std::array<Quad, 4> quads_;
};

template <std::size_t Lanes>
using States = std::array<State, Lanes>;

template <std::size_t Lanes, class FourRounds>
FORSMITH_INLINE inline void compress(States<Lanes>& states, FourRounds four_rounds) {
  const States<Lanes> before = states;
  unroll<16>([&](auto step) FORSMITH_INLINE {
    unroll<Lanes>([&](auto lane) FORSMITH_INLINE { four_rounds(states[lane], lane, step); });
  });
  unroll<Lanes>([&](auto lane) FORSMITH_INLINE {
    states[lane].feba += before[lane].feba;
    states[lane].hgdc += before[lane].hgdc;
  });
}

template <std::size_t Lanes>
FORSMITH_INLINE inline void compress_each(States<Lanes>& states, std::array<Schedule, Lanes>& schedules) {
  compress(states, [&](State& state, auto lane, auto step) FORSMITH_INLINE {
    state.four_rounds(schedules[lane].template addends<step>());
    schedules[lane].template advance<step>();
  });
}

/// For a block that all lanes share.
template <std::size_t Lanes>
FORSMITH_INLINE inline void compress_alike(States<Lanes>& states, const std::array<Quad, 16>& addends) {
  compress(states, [&](State& state, auto /*lane*/, auto step) FORSMITH_INLINE { state.four_rounds(addends[step]); });
}

template <std::size_t Lanes>
class Sha256 {
 public:
  static constexpr std::size_t lanes = Lanes;
  static constexpr std::size_t fewest_rows = Lanes;

  /// A last block that all rows share is often mere padding. Its schedule is made once.
  explicit Sha256(const BlockBatch& batch) : own_blocks_(batch.blocks) {
    if (batch.blocks < 2 || batch.blocks > 16) return;
    if ((batch.shared_chunks >> (4 * (batch.blocks - 1)) & 15) != 15) return;
    Schedule schedule;
    schedule.read(batch.rows + 64 * --own_blocks_);
    shared_addends_ = schedule.all_addends();
  }

  FORSMITH_INLINE void hash(const BlockBatch& batch, const Group<lanes>& group) const {
    States<lanes> states;
    unroll<lanes>([&](auto lane) FORSMITH_INLINE { states[lane] = State::from_digest(group.starts[lane]); });
    for (std::size_t block = 0; block < own_blocks_; ++block) {
      std::array<Schedule, lanes> schedules;
      unroll<lanes>([&](auto lane) FORSMITH_INLINE { schedules[lane].read(group.rows[lane] + 64 * block); });
      compress_each(states, schedules);
    }
    if (own_blocks_ != batch.blocks) compress_alike(states, shared_addends_);
    unroll<lanes>([&](auto lane) FORSMITH_INLINE { states[lane].to_digest(group.outs[lane], batch.out_bytes); });
  }

 private:
  std::size_t own_blocks_;
  std::array<Quad, 16> shared_addends_{};
};

template <std::size_t Lanes>
class Sha256Sieve {
 public:
  static constexpr std::size_t lanes = Lanes;
  using Cell = std::array<Quad, lanes>;
  static constexpr std::size_t cell_bytes = 16;
  static constexpr std::size_t state_cells = 2;
  static constexpr std::size_t most_block_cells = 4;

  struct Prepared {
    State start{};
    /// Of a block that never varies.
    std::array<Quad, 16> addends{};
  };

  static Cell read_cell(const Sources<lanes>& rows, std::size_t offset) {
    Cell cell;
    unroll<lanes>([&](auto lane) { cell[lane] = in_order<std::endian::big>(load<Quad>(rows[lane] + offset)); });
    return cell;
  }
  static std::uint32_t tested(const Cell& cell, std::size_t lane, std::size_t offset) {
    return word_in_row(cell, lane, offset);
  }

  static Prepared prepare(const SieveCall<Sha256Sieve>& call) {
    Prepared prepared;
    if (call.start != nullptr) prepared.start = State::from_words(call.start[0][0], call.start[1][0]);
    if (call.varying == 0) prepared.addends = schedule_of(call, 0).all_addends();
    return prepared;
  }

  FORSMITH_INLINE void run(const SieveCall<Sha256Sieve>& call, const Prepared& prepared) {
    if (call.start != nullptr) unroll<lanes>([&](auto lane) FORSMITH_INLINE { states_[lane] = prepared.start; });
    if (call.varying == 0) {
      compress_alike(states_, prepared.addends);
    } else {
      std::array<Schedule, lanes> schedules;
      unroll<lanes>([&](auto lane) FORSMITH_INLINE { schedules[lane] = schedule_of(call, lane); });
      compress_each(states_, schedules);
    }
    if (call.out_cells == 0) return;
    unroll<lanes>([&](auto lane) FORSMITH_INLINE {
      call.out[0][lane] = states_[lane].abcd();
      call.out[1][lane] = states_[lane].efgh();
    });
  }

 private:
  FORSMITH_INLINE static Schedule schedule_of(const SieveCall<Sha256Sieve>& call, std::size_t lane) {
    Schedule schedule;
    unroll<4>([&](auto i) FORSMITH_INLINE { schedule.set(i, (*call.block[i])[lane]); });
    return schedule;
  }

  States<lanes> states_{};
};

}  // namespace

extern constinit const BlockKernel sha256_sha_ni{cascade<Sha256<3>, Sha256<2>, Sha256<1>>, sieve_of<Sha256Sieve<3>>};

}  // namespace forsmith::kernels
