#include "analysis/cost/subset.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "analysis/cost/crossing.hpp"
#include "analysis/cost/uses.hpp"

namespace forsmith {
namespace {

/// log(1 - exp(x)) for x <= 0, without cancellation at either end.
double log_complement(double x) { return x > -std::numbers::ln2 ? std::log(-std::expm1(x)) : std::log1p(-std::exp(x)); }

double log_leaf_missed_once(unsigned a) { return std::log1p(-std::exp2(-static_cast<double>(a))); }

}  // namespace

// Each leaf is then expected to have been revealed 2^8 times, so it is still secret with chance exp(-256).
double ForsShape::saturation() const { return std::exp2(h + a + 8); }

double log_leaf_revealed(unsigned a, double uses) { return log_complement(uses * log_leaf_missed_once(a)); }

double revealed_relative_variance(unsigned a, double uses) {
  const double leaves = std::exp2(a);
  const double revealed = std::exp(log_leaf_revealed(a, uses));
  const double missed = 1 - revealed;
  // Two leaves are both missed with chance missed^2 * (1 - 1 / (leaves - 1)^2)^uses.
  const double covariance = missed * missed * std::expm1(uses * std::log1p(-1 / ((leaves - 1) * (leaves - 1))));
  return std::max(0.0, (revealed * missed + (leaves - 1) * covariance) / (leaves * revealed * revealed));
}

// The bound of the SPHINCS+ designers. After u uses a leaf is revealed with chance 1 - (1 - 2^-a)^u, independently in
// each tree, and u is binomial. Near 1 the mean of the complement is taken instead, which keeps its precision.
double log_leaves_revealed(const ForsShape& shape, double leaves, double signatures) {
  const double log_missed = log_leaf_missed_once(shape.a);
  const auto log_all = [&](double uses) { return leaves * log_complement(uses * log_missed); };
  const double direct = log_mean_over_uses(shape.h, signatures, log_all);
  if (direct < -std::numbers::ln2) return direct;
  return log_complement(
      log_mean_over_uses(shape.h, signatures, [&](double uses) { return log_complement(log_all(uses)); }));
}

double subset_bits_after(const ForsShape& shape, double signatures) {
  return shape.z + std::abs(log_leaves_revealed(shape, shape.k, signatures)) / std::numbers::ln2;
}

double subset_bits(const ForsShape& shape, double log2_signatures) {
  return subset_bits_after(shape, std::round(std::exp2(log2_signatures)));
}

double log2_signatures_at(const ForsShape& shape, double bits) {
  if (shape.z > 0 && bits <= shape.z) return std::numeric_limits<double>::infinity();
  const auto is_below = [&](double signatures) { return subset_bits_after(shape, signatures) < bits; };
  return std::log2(first_count_where(is_below, shape.saturation(), 1e-9));
}

}  // namespace forsmith
