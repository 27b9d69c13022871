#pragma once

#include <vector>

namespace forsmith {

/// How a chance of success differs from one instance of a key to the next: a mixture of log-normal parts, with the
/// remaining weight on zero. Such chances span many orders of magnitude, so that a key's total is usually well below
/// its mean. All values are natural logarithms.
class ChanceMixture {
 public:
  /// A share `weight` of instances have a chance with this mean, and this standard deviation of its logarithm.
  void add(double weight, double log_mean, double log_deviation);

  /// The given quantile of the best chance among `count` instances.
  [[nodiscard]] double log_best_quantile(double count, double probability) const;

  /// An upper bound on the mean of that best chance, tight when it is rarely above zero.
  [[nodiscard]] double log_best_mean(double count) const;

  /// The given quantile of the sum over `count` instances, to within a few per cent near the median.
  [[nodiscard]] double log_sum_quantile(double count, double probability) const;

 private:
  struct Part {
    double weight;
    double log_median;
    double log_deviation;
  };

  [[nodiscard]] double log_level_exceeded_by(double share) const;
  /// The mean of (chance / level)^power, counting only chances at or below the level (`side` -1) or above it (1).
  [[nodiscard]] double partial_moment(double log_level, double power, double side) const;

  std::vector<Part> parts_;
};

}  // namespace forsmith
