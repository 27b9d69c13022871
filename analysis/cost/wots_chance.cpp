#include "analysis/cost/wots_chance.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <random>

#include "analysis/cost/constant_sum_chance.hpp"

namespace forsmith {
namespace {

/// The gap between the values that a digit can take: the last one may be padded with zero bits.
unsigned digit_step(const sphincs_plus::Parameters& set, std::size_t position) {
  return position + 1 == set.message_digits() ? 1U << (set.message_digits() * set.log2_w() - 8 * set.n) : 1;
}

unsigned checksum_digit(const sphincs_plus::Parameters& set, std::size_t checksum, std::size_t from_last) {
  return static_cast<unsigned>(checksum >> (from_last * set.log2_w())) & (set.w - 1);
}

/// Importance sampling of reused keys. The mean chance is carried by rare keys whose lowest digits are all small, which
/// plain sampling would miss. A chain whose lowest digit is m leaves a share (w - m) / w of digits open. Each *tilt*
/// keeps a drawn chain with that share to some power, and a weight undoes the bias.
class TiltedKeys {
 public:
  static constexpr std::array<double, 3> powers{0, 0.5, 1};

  TiltedKeys(const sphincs_plus::Parameters& set, unsigned uses) : set_(set), w_(set.w), uses_(uses), random_(uses) {
    for (std::size_t tilt = 0; tilt < powers.size(); ++tilt) {
      double kept = 0;
      for (unsigned digit = 0; digit < w_; ++digit) {
        acceptance_[tilt].push_back(std::pow(open_share(digit), powers[tilt]));
        kept += (std::pow(open_share(digit), uses) - std::pow(open_share(digit + 1), uses)) * acceptance_[tilt].back();
      }
      log_kept_[tilt] = (set.message_digits() - 1) * std::log(kept);
    }
  }

  /// Fills `lowest`, and returns the weight that undoes the favour when all tilts are drawn equally often.
  double draw(std::size_t tilt, std::span<unsigned> lowest) {
    std::vector<unsigned> checksums(uses_);
    std::vector<unsigned> digits(uses_);
    double open = 1;
    for (std::size_t position = 0; position < set_.message_digits(); ++position) {
      const bool is_last = position + 1 == set_.message_digits();
      const unsigned mask = w_ - digit_step(set_, position);
      do {
        for (unsigned& digit : digits) digit = static_cast<unsigned>(random_()) & mask;
        lowest[position] = std::ranges::min(digits);
      } while (!is_last && !accepts(acceptance_[tilt][lowest[position]]));
      if (!is_last) open *= open_share(lowest[position]);
      for (unsigned use = 0; use < uses_; ++use) checksums[use] += w_ - 1 - digits[use];
    }
    for (std::size_t from_last = 0; from_last < set_.checksum_digits(); ++from_last) {
      for (unsigned use = 0; use < uses_; ++use) digits[use] = checksum_digit(set_, checksums[use], from_last);
      lowest[lowest.size() - 1 - from_last] = std::ranges::min(digits);
    }
    double favour = 0;
    for (std::size_t i = 0; i < powers.size(); ++i) favour += std::exp(powers[i] * std::log(open) - log_kept_[i]);
    return 1 / favour;
  }

 private:
  [[nodiscard]] double open_share(unsigned digit) const { return static_cast<double>(w_ - digit) / w_; }
  bool accepts(double chance) { return chance == 1 || static_cast<double>(random_() >> 11) * 0x1p-53 < chance; }

  sphincs_plus::Parameters set_;
  unsigned w_;
  unsigned uses_;
  std::mt19937_64 random_;
  std::array<std::vector<double>, powers.size()> acceptance_;
  std::array<double, powers.size()> log_kept_{};
};

/// Enough for about a fifth of a bit in the mean, within a few milliseconds. Keys differ less with every use.
std::size_t sample_count(const sphincs_plus::Parameters& set, unsigned uses) {
  const double steps_a_sample = std::pow(set.message_digits(), 2) * set.w;
  const double samples = std::min(1.0, 0x1p14 / steps_a_sample) * 1024 / std::pow(uses - 1, 1.5);
  return static_cast<std::size_t>(std::max(8.0, samples / TiltedKeys::powers.size())) * TiltedKeys::powers.size();
}

}  // namespace

// A value can be signed if none of its digits, the checksum's included, is below the chain's lowest. The message digits
// that qualify are counted by their checksum, as the coefficients of the product over chains of
// 1 + x + ... + x^(w - 1 - lowest). The checksums whose own digits qualify are then added up.
double wots_signable_chance(const sphincs_plus::Parameters& set, std::span<const unsigned> lowest) {
  if (set.sum > 0) return constant_sum_signable_chance(set, lowest);
  const std::size_t w = set.w;
  // ways[c]: in how many ways the digits so far are high enough and add c to the checksum. Zeros lie before it.
  const std::size_t span = w + set.message_digits() * (w - 1) + 1;
  std::vector<double> storage(2 * span);
  double* ways = &storage[w];
  double* next = &storage[span + w];
  ways[0] = 1;
  std::size_t size = 1;
  std::size_t step = 1;
  for (std::size_t position = 0; position < set.message_digits(); ++position) {
    step = digit_step(set, position);
    const std::size_t reach = w - step - lowest[position];
    const double* const leaving = ways - reach - step;
    size += reach;
    // A window slides only up to the middle, where sums still grow and so keep their precision. The rest mirrors that.
    for (std::size_t first = 0; first < step; ++first) {
      double window = 0;
      for (std::size_t c = first; 2 * c < size; c += step)
        next[c] = next[size - 1 - c] = window += ways[c] - leaving[c];
    }
    std::swap(ways, next);
  }

  const auto checksum_floor = lowest.subspan(set.message_digits());
  double total = 0;
  for (std::size_t c = 0; c < size; ++c) {
    bool is_signable = true;
    for (std::size_t i = 0; i < checksum_floor.size() && is_signable; ++i) {
      is_signable = checksum_digit(set, c + step - 1, checksum_floor.size() - 1 - i) >= checksum_floor[i];
    }
    if (is_signable) total += ways[c];
  }
  return std::ldexp(total, -8 * static_cast<int>(set.n));
}

std::vector<WotsKeyClass> wots_key_classes(const sphincs_plus::Parameters& set, unsigned uses) {
  if (set.sum > 0) return constant_sum_key_classes(set, uses);
  if (uses < 2) return {{.weight = 1, .log_chance = std::log(std::exp2(-8.0 * set.n))}};
  struct Sums {
    double weight = 0;
    double chance = 0;
  };
  std::map<long, Sums> by_half_bit;
  double total = 0;
  TiltedKeys keys(set, uses);
  std::vector<unsigned> lowest(set.chains());
  for (std::size_t left = sample_count(set, uses); left > 0; --left) {
    const double weight = keys.draw(left % TiltedKeys::powers.size(), lowest);
    const double chance = wots_signable_chance(set, lowest);
    Sums& sums = by_half_bit[std::lround(2 * std::log2(chance))];
    sums.weight += weight;
    sums.chance += weight * chance;
    total += weight;
  }
  std::vector<WotsKeyClass> classes;
  classes.reserve(by_half_bit.size());
  for (const auto& [half_bits, sums] : by_half_bit) {
    classes.push_back({.weight = sums.weight / total, .log_chance = std::log(sums.chance / sums.weight)});
  }
  return classes;
}

}  // namespace forsmith
