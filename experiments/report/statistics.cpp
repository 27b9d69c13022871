#include "experiments/report/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace forsmith::report {
namespace {

double mean_of(std::span<const double> samples) {
  return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

double sum_of_products(std::span<const double> x, std::span<const double> y) {
  const double mean_x = mean_of(x);
  const double mean_y = mean_of(y);
  double sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) sum += (x[i] - mean_x) * (y[i] - mean_y);
  return sum;
}

/// `variance` is that of the estimate, times the degrees of freedom.
Interval around(double centre, double variance, double freedom) {
  if (freedom < 1) return {centre, centre, centre};
  const double half =
      quantile(boost::math::students_t(freedom), (1 + confidence) / 2) * std::sqrt(std::max(0.0, variance) / freedom);
  return {centre, centre - half, centre + half};
}

}  // namespace

Interval mean_interval(std::span<const double> samples) {
  const auto count = static_cast<double>(samples.size());
  return around(mean_of(samples), sum_of_products(samples, samples) / count, count - 1);
}

Interval median_interval(std::vector<double> samples) {
  std::ranges::sort(samples);
  const std::size_t last = samples.size() - 1;
  // The interval drops `cut` samples at each end. The chance that at most `cut` samples lie below the true median is
  // a binomial tail, which must stay within half of what the confidence leaves.
  std::size_t cut = 0;
  while (cut + 1 < last / 2 && boost::math::ibeta(static_cast<double>(last - cut), static_cast<double>(cut + 2), 0.5) <=
                                   (1 - confidence) / 2) {
    ++cut;
  }
  return {(samples[last / 2] + samples[(last + 1) / 2]) / 2, samples[cut], samples[last - cut]};
}

double binomial_chance(double trials, double chance, double successes) {
  // The binomial's mass is the density of a beta distribution, scaled.
  return boost::math::ibeta_derivative(successes + 1, trials - successes + 1, chance) / (trials + 1);
}

Interval slope_interval(std::span<const double> x, std::span<const double> y) {
  const double spread = sum_of_products(x, x);
  const double slope = sum_of_products(x, y) / spread;
  return around(slope, (sum_of_products(y, y) - slope * slope * spread) / spread, static_cast<double>(x.size()) - 2);
}

}  // namespace forsmith::report
