#pragma once

// The sponge on Keccak-f[1600] (FIPS 202), with one row in each element of a word.

#include "schemes/kernels/keccak_constants.hpp"
#include "schemes/kernels/sieve.hpp"

namespace forsmith::kernels {
namespace {

/// A round makes five words at a time, so a short output needs a fifth of the last round.
constexpr std::size_t keccak_front_bytes = 40;

/// Chi and iota on `Rows` rows, whose input word `source` comes from fetch(source). Returns the
/// parity of each new column, for the next round's theta.
template <std::size_t Rows, class Word, class Fetch>
FORSMITH_INLINE inline std::array<Word, 5> keccak_chi(Word* out, Word constant, Fetch fetch) {
  std::array<Word, 5> parity;
  unroll<Rows>([&](auto y) FORSMITH_INLINE {
    std::array<Word, 5> row;
    unroll<5>([&](auto x)
                  FORSMITH_INLINE { row[x] = fetch(std::integral_constant<std::size_t, keccak_source(x, y)>{}); });
    unroll<5>([&](auto x) FORSMITH_INLINE {
      Word word = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
      if constexpr (x == 0 && y == 0) word ^= constant;
      out[x + 5 * y] = word;
      if constexpr (y == 0) {
        parity[x] = word;
      } else if constexpr (!has_xor3<Word>) {
        parity[x] = settled(parity[x] ^ word);
      } else if constexpr (y % 2 == 0) {
        parity[x] = xor3(parity[x], out[x + 5 * (y - 1)], word);
      }
    });
  });
  return parity;
}

template <class Word>
class Keccak : public NothingPrepared {
 public:
  static constexpr std::size_t lanes = lanes_of<Word>;
  static constexpr std::size_t bytes = 200;

  static std::size_t rate(const BlockBatch& batch) { return batch.block_bytes; }

  void load(const BlockBatch& batch, const Sources<lanes>& starts) {
    for (std::size_t i = 0; i < 25; ++i) {
      words_[i] = gather<Word, std::endian::little>(starts.data(), 8 * i, batch.start_stride == 0);
    }
  }

  void absorb(const BlockBatch& batch, const Sources<lanes>& rows, std::size_t offset) {
    for (std::size_t i = 0; i < batch.block_bytes / 8; ++i) {
      words_[i] ^= gather<Word, std::endian::little>(rows.data(), offset + 8 * i, is_shared_at(batch, offset + 8 * i));
    }
  }

  void update(const BlockBatch& /*batch*/, std::size_t needed) {
    permute(words_.data(), spare_.data(), needed <= keccak_front_bytes);
  }

  void store(const Targets<lanes>& outs, std::size_t offset, std::size_t size) const {
    scatter<std::endian::little>(outs.data(), offset, words_.data(), size);
  }

  using Cell = std::array<Word, 1>;
  static constexpr std::size_t cell_bytes = 8;
  static constexpr std::size_t state_cells = 25;
  static constexpr std::size_t most_block_cells = 21;

  static Cell read_cell(const Sources<lanes>& rows, std::size_t offset) {
    return {gather<Word, std::endian::little>(rows.data(), offset)};
  }
  static std::uint64_t tested(const Cell& cell, std::size_t lane, std::size_t /*offset*/) {
    return element(cell[0], lane);
  }

  void run(const SieveCall<Keccak>& call, Prepared /*nothing*/) {
    if (call.start != nullptr) unroll<25>([&](auto i) FORSMITH_INLINE { words_[i] = call.start[i][0]; });
    for (std::size_t i = 0; i < call.block_cells; ++i) words_[i] ^= (*call.block[i])[0];
    permute(words_.data(), spare_.data(), call.step->ends && call.step->read_end <= keccak_front_bytes);
    for (std::size_t i = 0; i < call.out_cells; ++i) call.out[i][0] = words_[i];
  }

 private:
  using Parity = std::array<Word, 5>;

  template <std::size_t Rows>
  FORSMITH_INLINE static Parity round(const Word* in, Word* out, const Parity& parity, std::size_t number) {
    // Theta adds two terms to each word. Unless one instruction can, they are first added to each other.
    Parity theta;
    unroll<5>([&](auto x) FORSMITH_INLINE {
      theta[x] = rotate_right<63>(parity[(x + 1) % 5]);
      if constexpr (!has_xor3<Word>) theta[x] ^= parity[(x + 4) % 5];
    });
    return keccak_chi<Rows>(out, Word{} ^ keccak_constants[number], [&](auto source) FORSMITH_INLINE {
      const Word mixed = has_xor3<Word> ? xor3(in[source], theta[source % 5], parity[(source + 4) % 5])
                                        : in[source] ^ theta[source % 5];
      return rotate_right<64 - keccak_offsets[source]>(mixed);
    });
  }

  // Out of line, so that the state stays in memory and the registers go to one row of it.
  [[gnu::noinline]] static void permute(Word* words, Word* spare, bool front_only) {
    Parity parity;
    unroll<5>([&](auto x) FORSMITH_INLINE {
      parity[x] = words[x] ^ words[x + 5] ^ words[x + 10] ^ words[x + 15] ^ words[x + 20];
    });
    for (std::size_t number = 0; number < keccak_rounds; number += 2) {
      parity = round<5>(words, spare, parity, number);
      asm("" : "+r"(spare));
      if (front_only && number + 2 == keccak_rounds) {
        round<1>(spare, words, parity, number + 1);
        return;
      }
      parity = round<5>(spare, words, parity, number + 1);
      asm("" : "+r"(words));
    }
  }

  std::array<Word, 25> words_;
  std::array<Word, 25> spare_;
};

}  // namespace
}  // namespace forsmith::kernels
