#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "support/bytes.hpp"

namespace forsmith::picnic {

/// Picnic numbers the bits of a byte string from the top of each byte.
inline bool bit_at(ByteView bytes, std::size_t index) { return ((bytes[index / 8] >> (7 - (index % 8))) & 1) != 0; }

/// XORs `value` into the bit that `bit_at` reads.
inline void add_bit(ByteSpan bytes, std::size_t index, bool value) {
  bytes[index / 8] ^= static_cast<std::uint8_t>(static_cast<unsigned>(value) << (7 - (index % 8)));
}

/// The low byte, with its bits in reverse order.
inline std::uint8_t reversed_bits(std::uint64_t byte) {
  byte = (byte & 0x0fU) << 4U | (byte >> 4U & 0x0fU);
  byte = (byte & 0x33U) << 2U | (byte >> 2U & 0x33U);
  return static_cast<std::uint8_t>((byte & 0x55U) << 1U | (byte >> 1U & 0x55U));
}

/// Whether the bits that fill up the last byte of a string of `bits` bits are zero.
inline bool has_zero_padding(ByteView bytes, std::size_t bits) {
  return bits % 8 == 0 || (bytes[bits / 8] & (0xff >> (bits % 8))) == 0;
}

inline void clear_padding(ByteSpan bytes, std::size_t bits) {
  if (bits % 8 != 0) bytes[bits / 8] &= static_cast<std::uint8_t>(0xff00 >> (bits % 8));
}

/// A vector over GF(2). Unlike std::bitset, it shows its words.
template <std::size_t Bits>
struct BitVector {
  std::array<std::uint64_t, (Bits + 63) / 64> words{};

  static BitVector unit(std::size_t index) {
    BitVector vector;
    vector.add(index, true);
    return vector;
  }

  bool operator==(const BitVector&) const = default;
  bool operator[](std::size_t index) const { return ((words[index / 64] >> (index % 64)) & 1) != 0; }
  void add(std::size_t index, bool value) { words[index / 64] ^= std::uint64_t{value} << (index % 64); }

  BitVector& operator^=(const BitVector& other) {
    for (std::size_t i = 0; i < words.size(); ++i) words[i] ^= other.words[i];
    return *this;
  }
  friend BitVector operator^(BitVector left, const BitVector& right) { return left ^= right; }

  /// The inner product, in time that does not depend on the values.
  [[nodiscard]] bool dot(const BitVector& other) const {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < words.size(); ++i) sum ^= words[i] & other.words[i];
    return __builtin_parityll(sum) != 0;
  }

  /// `count` bits, fewer than 64, from `first` on.
  [[nodiscard]] std::uint64_t field(std::size_t first, std::size_t count) const {
    const std::size_t shift = first % 64;
    std::uint64_t bits = words[first / 64] >> shift;
    if (shift + count > 64) bits |= words[(first / 64) + 1] << (64 - shift);
    return bits & low_mask(static_cast<unsigned>(count));
  }

  /// The reverse of `field`.
  void add_field(std::size_t first, std::uint64_t bits, std::size_t count) {
    const std::size_t shift = first % 64;
    words[first / 64] ^= bits << shift;
    if (shift + count > 64) words[(first / 64) + 1] ^= bits >> (64 - shift);
  }

  [[nodiscard]] std::optional<std::size_t> lowest_one() const {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i] != 0) return (64 * i) + static_cast<std::size_t>(std::countr_zero(words[i]));
    }
    return std::nullopt;
  }

  template <class Visit>
  void for_each_one(Visit visit) const {
    for (std::size_t i = 0; i < words.size(); ++i) {
      for (std::uint64_t rest = words[i]; rest != 0; rest &= rest - 1) {
        visit((64 * i) + static_cast<std::size_t>(std::countr_zero(rest)));
      }
    }
  }

  /// Adds the first `count` bits of a byte string, from position `first` on.
  void add_bytes(std::size_t first, ByteView bytes, std::size_t count) {
    for (std::size_t i = 0; i < count; i += 8) {
      const std::size_t taken = std::min<std::size_t>(8, count - i);
      add_field(first + i, reversed_bits(bytes[i / 8]) & low_mask(static_cast<unsigned>(taken)), taken);
    }
  }

  /// The reverse of `add_bytes`.
  void add_to_bytes(std::size_t first, ByteSpan bytes, std::size_t count) const {
    for (std::size_t i = 0; i < count; i += 8)
      bytes[i / 8] ^= reversed_bits(field(first + i, std::min<std::size_t>(8, count - i)));
  }
};

/// The sum of the rows whose numbers are the ones of `chosen`.
template <class Row, std::size_t Count>
Row sum_of_rows(const Row* rows, const BitVector<Count>& chosen) {
  // The compiler keeps these in vector registers, where it would spill single words.
  using Pair = std::uint64_t __attribute__((vector_size(16)));
  std::array<Pair, sizeof(Row) / sizeof(Pair)> sum{};
  chosen.for_each_one([&](std::size_t row) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] ^= Pair{rows[row].words[2 * i], rows[row].words[(2 * i) + 1]};
  });
  return std::bit_cast<Row>(sum);
}

/// One step of Gaussian elimination: clears column `pivot` of `rows` by adding `pivot_row`.
template <std::size_t Bits>
void eliminate(const BitVector<Bits> pivot_row, std::size_t pivot, std::span<BitVector<Bits>> rows) {
  for (auto& row : rows) {
    const std::uint64_t mask = -std::uint64_t{row[pivot]};  // A branch would be mispredicted half the time.
    for (std::size_t i = 0; i < row.words.size(); ++i) row.words[i] ^= pivot_row.words[i] & mask;
  }
}

}  // namespace forsmith::picnic
