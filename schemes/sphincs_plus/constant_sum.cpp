#include "schemes/sphincs_plus/constant_sum.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "schemes/sphincs_plus/digest.hpp"

namespace forsmith::sphincs_plus {
namespace {

/// For each total up to `last`, how many ways there are to pick digit i from 0 to `tops[i]` with that total. Rounding
/// errors stay small only up to the middle total, so callers mirror the upper half.
std::vector<double> count_digit_totals(std::span<const unsigned> tops, unsigned last) {
  std::vector<double> counts(last + 1);
  counts[0] = 1;
  for (const unsigned top : tops) {
    // Multiplies by 1 + x + ... + x^top, which is (1 - x^(top + 1)) / (1 - x).
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    for (unsigned total = last; total > top; --total) counts[total] -= counts[total - top - 1];
  }
  return counts;
}

/// What each value of a byte adds to the sum of the digits. Bit t of a digest adds 2^(t mod digit bits), so the weights
/// of byte i are those of row i mod digit bits.
using ByteWeights = std::array<std::array<std::uint8_t, 256>, 8>;

const ByteWeights& byte_weights(unsigned digit_bits) {
  static const auto tables = [] {
    std::array<ByteWeights, 8> all{};
    for (unsigned bits = 1; bits <= 8; ++bits) {
      for (unsigned bit = 0; bit < 8 * bits; ++bit) {
        for (unsigned value = 0; value < 256; ++value) {
          all.at(bits - 1).at(bit / 8).at(value) +=
              static_cast<std::uint8_t>((value >> (bit % 8) & 1U) << (bit % bits));
        }
      }
    }
    return all;
  }();
  return tables.at(digit_bits - 1);
}

}  // namespace

ConstantSum::ConstantSum(unsigned n, unsigned w)
    : n_(n), w_(w), digit_bits_(static_cast<unsigned>(std::countr_zero(w))) {}

unsigned ConstantSum::zero_bits() const { return std::min(8 * n_ % digit_bits_, 2U); }

std::vector<double> ConstantSum::tries_by_sum() const {
  const std::vector<double> words = count_digit_totals(std::vector(chains(), w_ - 1), largest_sum() / 2);
  const double digests = std::exp2(bound_bits());
  std::vector<double> tries(largest_sum() + 1);
  for (unsigned sum = 0; sum < words.size(); ++sum) tries[sum] = tries[largest_sum() - sum] = digests / words[sum];
  return tries;
}

unsigned ConstantSum::least_usable_sum() const {
  const std::vector<double> tries = tries_by_sum();
  const auto is_usable = [](double mean) { return mean <= std::exp2(longest_search_bits); };
  return static_cast<unsigned>(std::ranges::find_if(tries, is_usable) - tries.begin());
}

double ConstantSum::words_above(std::span<const unsigned> least, unsigned sum) const {
  const unsigned lowest = std::accumulate(least.begin(), least.end(), 0U);
  if (sum < lowest || sum > largest_sum()) return 0;
  std::vector<unsigned> room(least.size());
  std::ranges::transform(least, room.begin(), [&](unsigned digit) { return w_ - 1 - digit; });
  return count_digit_totals(room, std::min(sum - lowest, largest_sum() - sum)).back();
}

bool ConstantSum::accepts(const std::uint8_t* digest, unsigned sum) const {
  const unsigned last = digest[n_ - 1];
  if (last >> (8 - zero_bits()) != 0) return false;
  const ByteWeights& weights = byte_weights(digit_bits_);
  unsigned total = 0;
  unsigned row = 0;
  for (unsigned i = 0; i + 1 < n_; ++i) {
    total += weights[row][digest[i]];
    row = row + 1 == digit_bits_ ? 0 : row + 1;
  }
  return total + weights[row][last & low_mask(8 - 8 * n_ % digit_bits_)] == sum;
}

std::vector<unsigned> ConstantSum::digits(const std::uint8_t* digest) const {
  std::vector<unsigned> word(chains());
  for (unsigned i = 0; i < word.size(); ++i) word[i] = bit_group(digest, digit_bits_, i, false);
  return word;
}

}  // namespace forsmith::sphincs_plus
