#include "analysis/cost/constant_sum_chance.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "schemes/sphincs_plus/constant_sum.hpp"

namespace forsmith {
namespace {

/// Draws words of the set's sum, uniformly. Moving a random amount between two digits, with every split that fits
/// equally likely, keeps the uniform law and soon forgets the word before.
class ConstantSumWords {
 public:
  ConstantSumWords(const sphincs_plus::Parameters& set, unsigned seed) : w_(set.w), word_(set.chains()), random_(seed) {
    for (unsigned unit = 0; unit < set.sum; ++unit) ++word_[unit % word_.size()];
  }

  const std::vector<unsigned>& next() {
    constexpr std::size_t moves_per_digit = 6;
    for (std::size_t move = 0; move < moves_per_digit * word_.size(); ++move) {
      unsigned& one = word_[move % word_.size()];
      unsigned& other = word_[random_() % word_.size()];
      if (&one == &other) continue;
      const unsigned total = one + other;
      const unsigned most = std::min(total, w_ - 1);
      one = most - static_cast<unsigned>(random_() % (2 * most - total + 1));
      other = total - one;
    }
    return word_;
  }

 private:
  unsigned w_;
  std::vector<unsigned> word_;
  std::mt19937_64 random_;
};

}  // namespace

double constant_sum_signable_chance(const sphincs_plus::Parameters& set, std::span<const unsigned> lowest) {
  const sphincs_plus::ConstantSum code(set);
  return std::ldexp(code.words_above(lowest, set.sum), -static_cast<int>(code.bound_bits()));
}

std::vector<WotsKeyClass> constant_sum_key_classes(const sphincs_plus::Parameters& set, unsigned uses) {
  const double log_one_word = -std::numbers::ln2 * sphincs_plus::ConstantSum(set).bound_bits();
  if (uses < 2) return {{.weight = 1, .log_chance = log_one_word}};

  const unsigned samples = std::max(8U, 512 / uses);
  ConstantSumWords words(set, uses);
  double mean = 0;
  double mean_square = 0;
  for (unsigned sample = 0; sample < samples; ++sample) {
    std::vector<unsigned> lowest = words.next();
    for (unsigned use = 1; use < uses; ++use) {
      std::ranges::transform(lowest, words.next(), lowest.begin(), std::ranges::min);
    }
    const double log_chance = std::log(constant_sum_signable_chance(set, lowest));
    mean += log_chance / samples;
    mean_square += log_chance * log_chance / samples;
  }

  // The classes are a quarter of a standard deviation wide, out to six deviations.
  constexpr int reach = 24;
  const double deviation = std::sqrt(std::max(0.0, mean_square - mean * mean));
  const double log_every_word = std::log(constant_sum_signable_chance(set, std::vector<unsigned>(set.chains())));
  const auto below = [](double quarters) { return std::erfc(-quarters / 4 / std::numbers::sqrt2) / 2; };
  std::vector<WotsKeyClass> classes;
  for (int quarters = -reach; quarters <= reach; ++quarters) {
    classes.push_back({.weight = below(0.5 - std::abs(quarters)) - below(-0.5 - std::abs(quarters)),
                       .log_chance = std::clamp(mean + deviation * quarters / 4, log_one_word, log_every_word)});
  }
  return classes;
}

}  // namespace forsmith
