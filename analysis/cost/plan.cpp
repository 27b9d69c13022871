#include "analysis/cost/plan.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

#include "analysis/cost/crossing.hpp"

namespace forsmith {

Forecast plan_tries(double success, double targets) {
  // The tries for one target are geometric, or nearly exponential, so those for all targets follow a gamma law.
  const auto quantile = [&](double probability) {
    return success < 1 ? std::max(targets, boost::math::gamma_p_inv(targets, probability) / success) : targets;
  };
  return {.tries = targets / success, .tries_low = quantile(0.1), .tries_high = quantile(0.9)};
}

double StoppingModel::stop(double probability) const {
  const auto has_stopped = [&](double queries) { return !worth_querying(queries, log_success(queries, probability)); };
  return first_count_where(has_stopped, max_queries, 1e-3);
}

Forecast StoppingModel::plan() const {
  Forecast plan{.queries = stop(0.5), .queries_low = stop(0.9), .queries_high = stop(0.1)};
  plan.queries_low = std::min(plan.queries_low, plan.queries);
  plan.queries_high = std::max(plan.queries_high, plan.queries);

  // If the chance grows by leaps, a run stops on the first leap past the rule's threshold, and so holds more than the
  // threshold. The keys that have leapt by the median stop are the luckier half, so quantile p among them is quantile
  // (1 + p) / 2 among all keys. `leap` weighs that against the smooth case.
  const bool overshoots = leap > 0 && plan.queries < max_queries;
  const auto log_final = [&](double queries, double probability) {
    const double log_smooth = log_success(queries, probability);
    if (!overshoots) return log_smooth;
    const double log_leapt = log_success(plan.queries, (1 + probability) / 2);
    return std::isinf(log_smooth) ? log_leapt : std::lerp(log_smooth, log_leapt, leap);
  };
  const double log_typical = log_final(plan.queries, 0.5);
  plan.tries = targets * std::exp(-log_typical);

  // Keys differ, and so does the luck of the tries on one key: the two spreads are independent, so their
  // logarithms add in quadrature.
  const auto tries_at = [&](double queries, double probability) {
    const double log_key = log_final(queries, 1 - probability);
    const double luck = boost::math::gamma_p_inv(targets, probability) / targets;
    if (std::isinf(log_typical)) return targets * luck * std::exp(-log_key);
    const double spread = std::copysign(std::hypot(log_key - log_typical, std::log(luck)), probability - 0.5);
    return std::max(targets, plan.tries * std::exp(spread));
  };
  plan.tries_low = tries_at(plan.queries_low, 0.1);
  plan.tries_high = tries_at(plan.queries_high, 0.9);
  return plan;
}

}  // namespace forsmith
