#include "analysis/cost/splice.hpp"

#include <cmath>

#include "analysis/cost/crossing.hpp"

namespace forsmith {
namespace {

/// The mean number of different values among uniform draws: N · (1 - (1 - 1/N)^draws).
double distinct_among(unsigned log2_choices, std::size_t draws) {
  const double choices = std::exp2(log2_choices);
  return draws == 1 ? 1 : -choices * std::expm1(static_cast<double>(draws) * std::log1p(-1 / choices));
}

/// The attack of ePrint 2021/1298, section 3, ends once every leaf that a target names is revealed. This spreads the
/// targets' different leaves evenly over their different instances, and multiplies the instances' chances.
double log_all_forged(const ForsShape& shape, std::size_t targets, double queries) {
  const double instances = distinct_among(shape.h, targets);
  const double leaves = shape.k * distinct_among(shape.h + shape.a, targets);
  return instances * log_leaves_revealed(shape, leaves / instances, queries);
}

double queries_until(const ForsShape& shape, std::size_t targets, double probability, double tolerance) {
  const auto is_enough = [&](double queries) {
    return log_all_forged(shape, targets, queries) >= std::log(probability);
  };
  return first_count_where(is_enough, shape.saturation(), tolerance);
}

}  // namespace

double splice_mean_queries(const ForsShape& shape, std::size_t targets) {
  // The mean is the sum, over every number of queries, of the chance of needing more.
  constexpr int intervals = 128;
  const auto unfinished = [&](double queries) { return -std::expm1(log_all_forged(shape, targets, queries)); };
  const double first = queries_until(shape, targets, 1e-10, 0.01) - 1;
  const double last = queries_until(shape, targets, 1 - 1e-10, 0.01);
  const double step = std::ceil((last - first) / intervals);
  double sum = 0;
  if (step <= 2) {
    for (int i = 0; i <= 2 * intervals; ++i) sum += unfinished(first + i);
    return first + sum;
  }
  // Simpson's rule; a sum over whole numbers exceeds the integral by half its first term.
  for (int i = 1; i < intervals; ++i) sum += (i % 2 == 1 ? 4 : 2) * unfinished(first + i * step);
  return first + (1 + sum) * step / 3 + 0.5;
}

double splice_queries_quantile(const ForsShape& shape, std::size_t targets, double probability) {
  return queries_until(shape, targets, probability, 1e-9);
}

}  // namespace forsmith
