#include "analysis/cost/replay.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/cost/subset.hpp"

namespace forsmith {
namespace {

unsigned leaf_set_bits(const sphincs_plus::Parameters& set) { return set.fors_trees() * set.a; }

double log_replay_success(const sphincs_plus::Parameters& set, double signatures) {
  // A leaf set is like one leaf of a huge tree. Past this size no two are equal, and the chance would underflow.
  constexpr unsigned bits_without_repeats = 1000;
  const unsigned bits = leaf_set_bits(set);
  const double log_old_leaves = bits < bits_without_repeats ? log_leaf_revealed(bits, signatures)
                                                            : std::log(signatures) - bits * std::numbers::ln2;
  return log_old_leaves - set.z * std::numbers::ln2;
}

/// There are 2^L sets of leaves. A query adds a new one with chance 1 - p, which raises p by g = (1 - p) / 2^L and
/// saves about g / p^2 tries for each target. So the attack stops near the birthday bound, 2^(L/2) queries.
bool replay_query_pays(const sphincs_plus::Parameters& set, const PatchedCosts& costs, double log_success) {
  if (std::isinf(log_success)) return true;
  const double log_old_leaves = std::min(0.0, log_success + set.z * std::numbers::ln2);
  const double log_gain = std::log(-std::expm1(log_old_leaves)) - (leaf_set_bits(set) + set.z) * std::numbers::ln2;
  return std::log(costs.targets) + log_gain - 2 * log_success > std::log(costs.query);
}

}  // namespace

double replay_bits(const sphincs_plus::Parameters& set, double signatures) {
  return std::abs(log_replay_success(set, signatures)) / std::numbers::ln2;
}

Forecast plan_replay(const sphincs_plus::Parameters& set, const PatchedCosts& costs) {
  return StoppingModel{
      .log_success = [&](double queries, double) { return log_replay_success(set, queries); },
      .worth_querying = [&](double, double log_success) { return replay_query_pays(set, costs, log_success); },
      .max_queries = std::min(costs.max_queries, 0x1p1000),
      .targets = costs.targets}
      .plan();
}

}  // namespace forsmith
