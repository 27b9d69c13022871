#include "analysis/cost/uses.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <limits>

namespace forsmith {
namespace {

// By Poisson's summation formula, summing a normal peak at steps of half its deviation errs by about exp(-8·pi^2), or
// exp(-79). So a peak with at least this deviation is sampled at such steps.
constexpr double least_sampled_deviation = 12;
// Past this mean the spread no longer shows in a double's worth of any result.
constexpr double largest_spread_mean = 0x1p40;
// A term that is exp(-36) times the largest is below the last bit of a double.
constexpr double negligible_log_ratio = -36;

double log_binomial_chance(double trials, double chance, double successes) {
  if (successes == 0) return trials * std::log1p(-chance);
  // binomial_distribution's pdf is this, except that its end cases round 1 - chance to 1.
  using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return std::log(boost::math::ibeta_derivative(successes + 1, trials - successes + 1, chance, InDouble{}) /
                  (trials + 1));
}

}  // namespace

void walk_use_counts(unsigned h, double signatures, const std::function<bool(double, double)>& visit) {
  const double chance = std::exp2(-static_cast<double>(h));
  const double mean = signatures * chance;
  if (h == 0 || signatures == 0 || mean > largest_spread_mean) {
    visit(mean, 0);
    return;
  }
  const double deviation = std::sqrt(mean * (1 - chance));
  const double step = deviation < least_sampled_deviation ? 1 : std::floor(deviation / 2);
  const double odds = chance / (1 - chance);
  const double mode = std::floor(mean);
  const auto log_sample = [&](double uses) { return log_binomial_chance(signatures, chance, uses) + std::log(step); };
  const auto log_rise_to = [&](double uses) { return std::log((signatures - uses + 1) / uses * odds); };

  const double log_peak = log_sample(mode);
  visit(mode, log_peak);
  for (const double direction : {1.0, -1.0}) {
    double uses = mode + direction * step;
    double log_chance = log_peak;
    while (0 <= uses && uses <= signatures) {
      log_chance = step > 1 ? log_sample(uses) : log_chance + direction * log_rise_to(direction > 0 ? uses : uses + 1);
      if (!visit(uses, log_chance)) break;
      uses += direction * step;
    }
  }
}

double log_mean_over_uses(unsigned h, double signatures, const std::function<double(double)>& log_value) {
  double largest = -std::numeric_limits<double>::infinity();
  double sum = 0;  // in units of the largest term
  walk_use_counts(h, signatures, [&](double uses, double log_chance) {
    const double term = log_chance + log_value(uses);
    if (std::isinf(term)) return false;
    sum = term > largest ? sum * std::exp(largest - term) + 1 : sum + std::exp(term - largest);
    largest = std::max(largest, term);
    return term - largest > negligible_log_ratio;
  });
  return largest + std::log(sum);
}

}  // namespace forsmith
