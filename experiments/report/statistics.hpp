#pragma once

#include <span>
#include <vector>

namespace forsmith::report {

/// The confidence of every interval. It is high because a report has dozens of points, and few should miss by chance.
inline constexpr double confidence = 0.99;

/// With fewer runs, even their whole range misses the median more often than the confidence allows.
inline constexpr double least_runs_for_median = 8;

struct Interval {
  double centre = 0;
  double low = 0;
  double high = 0;

  [[nodiscard]] bool holds(double value) const { return low <= value && value <= high; }
};

/// The mean, by Student's t. One sample has no interval.
[[nodiscard]] Interval mean_interval(std::span<const double> samples);
/// The median, by order statistics. With too few samples for the confidence, the interval is their whole range.
[[nodiscard]] Interval median_interval(std::vector<double> samples);
/// The least-squares slope of y against x, which must have two values or more.
[[nodiscard]] Interval slope_interval(std::span<const double> x, std::span<const double> y);

/// The chance of exactly so many successes.
[[nodiscard]] double binomial_chance(double trials, double chance, double successes);

}  // namespace forsmith::report
