// SHA-256 with the x86 SHA extensions. A round instruction waits for the one before, so several
// rows run side by side.

#include <immintrin.h>

#include "schemes/kernels/sha2_constants.hpp"
#include "schemes/kernels/words.hpp"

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
    unroll<16>([&](auto step) FORSMITH_INLINE {
      shared_addends_[step] = schedule.addends<step>();
      schedule.advance<step>();
    });
  }

  FORSMITH_INLINE void hash(const BlockBatch& batch, const Group<lanes>& group) const {
    States states;
    unroll<lanes>([&](auto lane) FORSMITH_INLINE { states[lane] = State::from_digest(group.starts[lane]); });
    for (std::size_t block = 0; block < own_blocks_; ++block) {
      std::array<Schedule, lanes> schedules;
      unroll<lanes>([&](auto lane) FORSMITH_INLINE { schedules[lane].read(group.rows[lane] + 64 * block); });
      compress(states, [&](State& state, auto lane, auto step) FORSMITH_INLINE {
        state.four_rounds(schedules[lane].template addends<step>());
        schedules[lane].template advance<step>();
      });
    }
    if (own_blocks_ != batch.blocks) {
      compress(states, [&](State& state, auto /*lane*/, auto step)
                           FORSMITH_INLINE { state.four_rounds(shared_addends_[step]); });
    }
    unroll<lanes>([&](auto lane) FORSMITH_INLINE { states[lane].to_digest(group.outs[lane], batch.out_bytes); });
  }

 private:
  using States = std::array<State, lanes>;

  template <class FourRounds>
  FORSMITH_INLINE static void compress(States& states, FourRounds four_rounds) {
    const States before = states;
    unroll<16>([&](auto step) FORSMITH_INLINE {
      unroll<lanes>([&](auto lane) FORSMITH_INLINE { four_rounds(states[lane], lane, step); });
    });
    unroll<lanes>([&](auto lane) FORSMITH_INLINE {
      states[lane].feba += before[lane].feba;
      states[lane].hgdc += before[lane].hgdc;
    });
  }

  std::size_t own_blocks_;
  std::array<Quad, 16> shared_addends_{};
};

}  // namespace

extern constinit const BlockKernel sha256_sha_ni{cascade<Sha256<3>, Sha256<2>, Sha256<1>>};

}  // namespace forsmith::kernels
