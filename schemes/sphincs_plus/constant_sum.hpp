#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith::sphincs_plus {

/// The code behind WOTS+C (ePrint 2022/778). An n-byte digest, read as a little-endian integer, gives a *word*: one
/// digit in base w for each chain. A key signs only words whose digits add up to a fixed sum, so no word is at least
/// another in every digit, and no checksum is needed.
class ConstantSum {
 public:
  /// `w` is a power of two from 2 to 256.
  ConstantSum(unsigned n, unsigned w);
  explicit ConstantSum(const Parameters& set) : ConstantSum(set.n, set.w) {}

  /// The whole digits in a digest.
  [[nodiscard]] unsigned chains() const { return 8 * n_ / digit_bits_; }
  /// Of the bits left over after the digits, the highest two must be zero. The verifier ignores any others.
  [[nodiscard]] unsigned zero_bits() const;
  /// How many bits of the digest a signature binds.
  [[nodiscard]] unsigned bound_bits() const { return chains() * digit_bits_ + zero_bits(); }

  [[nodiscard]] unsigned largest_sum() const { return chains() * (w_ - 1); }
  /// The most likely sum, or the higher of two.
  [[nodiscard]] unsigned middle_sum() const { return (largest_sum() + 1) / 2; }
  /// The usable sums, which a signer reaches within 2^longest_search_bits tries on average, run from this one to
  /// `largest_sum()` minus it.
  [[nodiscard]] unsigned least_usable_sum() const;
  /// For each sum from 0 to the largest, the mean number of counters that a signer tries.
  [[nodiscard]] std::vector<double> tries_by_sum() const;

  /// How many words add up to `sum` and have no digit below its entry in `least`. With the lowest digits that a reused
  /// key has revealed, these are the words that a forger can sign. One try hits one with this count / 2^bound_bits.
  [[nodiscard]] double words_above(std::span<const unsigned> least, unsigned sum) const;

  /// Whether the digits of the n-byte digest add up to `sum`, and its zero bits are zero.
  [[nodiscard]] bool accepts(const std::uint8_t* digest, unsigned sum) const;
  [[nodiscard]] std::vector<unsigned> digits(const std::uint8_t* digest) const;

 private:
  unsigned n_;
  unsigned w_;
  unsigned digit_bits_;
};

}  // namespace forsmith::sphincs_plus
