#include "schemes/picnic/lowmc_constants.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "schemes/picnic/rank.hpp"

namespace forsmith::picnic {
namespace {

/// Grain's 80-bit shift register, 64 steps at a time.
///
/// Squaring a polynomial over GF(2) doubles its exponents, so the sequence also obeys its recurrence with every tap 64
/// times as far back. Whole words therefore follow the same rule as single bits.
class GrainRegister {
 public:
  GrainRegister() {
    constexpr std::size_t discarded = length + 160;
    std::vector<std::uint8_t> bits(discarded + (64 * length), 1);
    for (std::size_t i = length; i < bits.size(); ++i) bits[i] = feedback(&bits[i - length]);
    for (std::size_t i = 0; i < 64 * length; ++i) words_[i / 64] |= std::uint64_t{bits[discarded + i]} << (i % 64);
    extend();
  }

  std::uint64_t next_word() {
    if (position_ == words_.size()) {
      std::copy(words_.end() - length, words_.end(), words_.begin());
      extend();
      position_ = length;
    }
    return words_[position_++];
  }

 private:
  static constexpr std::size_t length = 80;

  template <class Cell>
  static Cell feedback(const Cell* g) {
    return static_cast<Cell>(g[0] ^ g[13] ^ g[23] ^ g[38] ^ g[51] ^ g[62]);
  }

  void extend() {
    for (std::size_t i = length; i < words_.size(); ++i) words_[i] = feedback(&words_[i - length]);
  }

  std::array<std::uint64_t, 1024> words_{};
  std::size_t position_ = 0;
};

struct KeptBits {
  std::uint8_t bits = 0;
  std::uint8_t count = 0;
};

/// What the self-shrinking rule keeps of each 16 bits: the second bit of every pair whose first is one.
std::vector<KeptBits> shrinking_table() {
  std::vector<KeptBits> table(std::size_t{1} << 16U);
  for (std::size_t pairs = 1; pairs < table.size(); ++pairs) {
    const KeptBits later = table[pairs >> 2U];
    const std::size_t keeps = pairs & 1U;
    table[pairs] = {static_cast<std::uint8_t>(std::size_t{later.bits} << keeps | (pairs >> 1U & keeps)),
                    static_cast<std::uint8_t>(later.count + keeps)};
  }
  return table;
}

class ConstantSource {
 public:
  explicit ConstantSource(std::size_t block_bits) : block_bits_(block_bits) {}

  LowMcConstants::Vector next_vector() {
    LowMcConstants::Vector vector;
    for (std::size_t i = 0; i < block_bits_; i += 32) {
      vector.words[i / 64] |= next_bits(std::min<std::size_t>(32, block_bits_ - i)) << (i % 64);
    }
    return vector;
  }

  LowMcConstants::Matrix next_invertible_matrix() {
    LowMcConstants::Matrix matrix(block_bits_);
    for (;;) {
      for (auto& row : matrix) row = next_vector();
      if (rank_of(matrix) == block_bits_) return matrix;
    }
  }

 private:
  /// At most 32 bits, so that the 32 that one more word may bring still fit.
  std::uint64_t next_bits(std::size_t count) {
    while (pending_count_ < count) {
      const std::uint64_t word = register_.next_word();
      std::uint64_t fresh = 0;
      std::size_t fresh_count = 0;
#pragma GCC unroll 4
      for (unsigned shift = 0; shift < 64; shift += 16) {
        const KeptBits kept = kept_bits_[(word >> shift) & 0xffff];
        fresh |= std::uint64_t{kept.bits} << fresh_count;
        fresh_count += kept.count;
      }
      pending_ |= fresh << pending_count_;
      pending_count_ += fresh_count;
    }
    const std::uint64_t bits = pending_ & ((std::uint64_t{1} << count) - 1);
    pending_ >>= count;
    pending_count_ -= count;
    return bits;
  }

  std::size_t block_bits_;
  GrainRegister register_;
  std::vector<KeptBits> kept_bits_ = shrinking_table();
  std::uint64_t pending_ = 0;
  std::size_t pending_count_ = 0;
};

}  // namespace

LowMcConstants generate_lowmc_constants(const LowMcShape& shape) {
  ConstantSource source(shape.block_bits);
  LowMcConstants constants;
  for (std::size_t i = 0; i < shape.rounds; ++i) constants.linear_layers.push_back(source.next_invertible_matrix());
  for (std::size_t i = 0; i < shape.rounds; ++i) constants.round_constants.push_back(source.next_vector());
  for (std::size_t i = 0; i <= shape.rounds; ++i) constants.key_matrices.push_back(source.next_invertible_matrix());
  return constants;
}

}  // namespace forsmith::picnic
