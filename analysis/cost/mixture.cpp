#include "analysis/cost/mixture.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <limits>
#include <numbers>

namespace forsmith {
namespace {

constexpr double least_log_deviation = 2e-3;  // keeps the distribution continuous
constexpr double widest_score = 13;           // standard deviations; the tail beyond is under 2^-126

double normal_tail(double score) {
  if (std::abs(score) > widest_score) return score < 0 ? 1 : 0;
  return std::erfc(score / std::numbers::sqrt2) / 2;
}

}  // namespace

void ChanceMixture::add(double weight, double log_mean, double log_deviation) {
  const double deviation = std::max(log_deviation, least_log_deviation);
  // A log-normal variable's mean is its median times exp(deviation^2 / 2).
  parts_.push_back({.weight = weight, .log_median = log_mean - deviation * deviation / 2, .log_deviation = deviation});
}

// If log X is normal with median m and deviation s, then E[X^p; X > 1] = exp(p·m + (p·s)^2 / 2) · P(Z < m/s + p·s) for
// a standard normal Z. Here X is the chance divided by the level.
double ChanceMixture::partial_moment(double log_level, double power, double side) const {
  double sum = 0;
  for (const Part& part : parts_) {
    const double offset = part.log_median - log_level;
    const double tilt = power * part.log_deviation;
    const double share = part.weight * normal_tail(-side * (offset / part.log_deviation + tilt));
    if (share > 0) sum += power == 0 ? share : share * std::exp(power * offset + tilt * tilt / 2);
  }
  return sum;
}

double ChanceMixture::log_level_exceeded_by(double share) const {
  double low = 0;
  double high = -std::numeric_limits<double>::infinity();
  double total = 0;
  for (const Part& part : parts_) {
    low = std::min(low, part.log_median - widest_score * part.log_deviation);
    high = std::max(high, part.log_median + widest_score * part.log_deviation);
    total += part.weight;
  }
  if (total <= share) return -std::numeric_limits<double>::infinity();
  while (high - low > least_log_deviation / 8) {
    const double middle = (low + high) / 2;
    (partial_moment(middle, 0, 1) > share ? low : high) = middle;
  }
  return high;
}

double ChanceMixture::log_best_quantile(double count, double probability) const {
  // The best of N lies below a level with probability (1 - share above it)^N. This solves that for the share.
  return log_level_exceeded_by(-std::expm1(std::log(probability) / count));
}

double ChanceMixture::log_best_mean(double count) const {
  // For any level, the best is at most that level plus every excess over it. This level makes the bound least.
  const double log_level = log_level_exceeded_by(1 / count);
  const double log_unit = std::isinf(log_level) ? std::log(std::numeric_limits<double>::min()) / 2 : log_level;
  return log_unit + std::log(count * partial_moment(log_unit, 1, 1));
}

double ChanceMixture::log_sum_quantile(double count, double probability) const {
  // Where tails are heavy, a quantile of the sum is that quantile of the best term plus the mean of the others.
  const auto others_moment = [&](double log_best, double power) {
    return partial_moment(log_best, power, -1) / (1 - partial_moment(log_best, 0, 1));
  };
  const auto log_sum_with = [&](double log_best) {
    return std::isinf(log_best) ? log_best : log_best + std::log1p((count - 1) * others_moment(log_best, 1));
  };
  const double log_best = log_best_quantile(count, 0.5);
  const double log_median = log_sum_with(log_best);
  if (probability == 0.5) return log_median;
  const double log_quantile = log_sum_with(log_best_quantile(count, probability));
  if (std::isinf(log_median) || std::isinf(log_quantile)) return log_quantile;

  // Where tails are light, the sum of the others is about normal. Its spread and the best term's add in quadrature.
  const double variance = std::max(0.0, others_moment(log_best, 2) - std::pow(others_moment(log_best, 1), 2));
  const double score = std::numbers::sqrt2 * boost::math::erf_inv(2 * probability - 1);
  const double spread = score * std::sqrt((count - 1) * variance) * std::exp(log_best - log_median);
  return log_median + std::copysign(std::hypot(log_quantile - log_median, spread), score);
}

}  // namespace forsmith
