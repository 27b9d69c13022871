#include "analysis/cost/wots_reuse.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <mutex>
#include <numbers>

#include "analysis/cost/uses.hpp"

namespace forsmith {

WotsReuseModel::WotsReuseModel(const sphincs_plus::Parameters& set) : set_(set) {
  static std::mutex mutex;
  static std::map<std::array<unsigned, 3>, decltype(simulated_)> known;
  const std::scoped_lock lock(mutex);
  auto& simulated = known[{set.n, set.w, set.sum}];
  if (simulated.empty()) {
    for (const unsigned uses : {1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64}) simulated[uses] = wots_key_classes(set, uses);
  }
  simulated_ = simulated;
}

std::vector<WotsKeyClass> WotsReuseModel::classes(double uses) const {
  // After u uses a chain's lowest digit is about w / (u + 1), so the bits that a key has left shrink about as 1 / u.
  // That rule fills in between and beyond the simulated counts.
  auto [simulated_uses, result] = *std::prev(simulated_.upper_bound(std::max(uses, 1.0)));
  for (WotsKeyClass& keys : result) keys.log_chance *= simulated_uses / uses;
  return result;
}

double WotsReuseModel::log2_mean_chance(double uses) const {
  double mean = 0;
  for (const WotsKeyClass& keys : classes(uses)) mean += keys.weight * std::exp(keys.log_chance);
  return std::log2(mean);
}

double WotsReuseModel::log2_chance_quantile(double uses, double probability) const {
  double log_chance = 0;
  for (const WotsKeyClass& keys : classes(uses)) {
    log_chance = keys.log_chance;
    probability -= keys.weight;
    if (probability <= 0) break;
  }
  return log_chance / std::numbers::ln2;
}

void WotsReuseModel::for_each_use_count(double signatures, double least,
                                        const std::function<void(double, double)>& visit) const {
  // A key's chance is at most 1. So a use count adds nothing to the mean once it is 2^8 times rarer than one key in 2^h
  // times the chance that two uses give.
  const double log_negligible = (log2_mean_chance(2) - set_.h - 8) * std::numbers::ln2;
  walk_use_counts(set_.h, signatures, [&](double uses, double log_chance) {
    if (uses >= least) visit(uses, std::exp(log_chance));
    return log_chance > log_negligible;
  });
}

ChanceMixture WotsReuseModel::reused_keys(double signatures) const {
  // A class spans half a bit, and a uniform spread over that has this deviation in the natural logarithm.
  constexpr double class_width = 0.1;
  ChanceMixture mixture;
  for_each_use_count(signatures, 2, [&](double uses, double share) {
    for (const WotsKeyClass& keys : classes(uses)) mixture.add(share * keys.weight, keys.log_chance, class_width);
  });
  return mixture;
}

double WotsReuseModel::bits(double signatures) const {
  if (aims_at_best_key()) {
    return std::max(0.0, -reused_keys(signatures).log_best_mean(std::exp2(set_.h)) / std::numbers::ln2);
  }
  double mean = 0;
  for_each_use_count(signatures, 2,
                     [&](double uses, double share) { mean += share * std::exp2(log2_mean_chance(uses)); });
  return std::max(0.0, -std::log2(mean));
}

Forecast WotsReuseModel::plan(const PatchedCosts& costs) const {
  const double keys = std::exp2(set_.h);
  const auto log_success = [&](double queries, double probability) {
    const ChanceMixture mixture = reused_keys(queries);
    return std::min(0.0, aims_at_best_key() ? mixture.log_best_quantile(keys, probability)
                                            : mixture.log_sum_quantile(keys, probability) - std::log(keys));
  };
  const auto pays = [&](double queries, double log_held) { return query_pays(costs, queries, std::exp(log_held)); };
  // After so many uses, every chain of a key is known from near its start, even for w = 256.
  constexpr double uses_that_reveal_all = 1024;
  return StoppingModel{.log_success = log_success,
                       .worth_querying = pays,
                       .max_queries = std::min(costs.max_queries, keys * uses_that_reveal_all),
                       .targets = costs.targets,
                       // The best key's chance grows only by leaps. A sum over keys grows more smoothly.
                       .leap = aims_at_best_key() ? 1 : 0.5}
      .plan();
}

bool WotsReuseModel::worth_going_on(const PatchedCosts& costs, const Forecast& plan, double queries,
                                    double success_per_try) const {
  return queries < costs.max_queries && query_pays(costs, std::max(queries, plan.queries), success_per_try);
}

// The next query lands on a key with u uses, and raises the chance of a try from p to p + gain. That saves
// 1/p - 1/(p + gain) tries for each target, which is averaged over u and over the classes of keys.
bool WotsReuseModel::query_pays(const PatchedCosts& costs, double queries, double success_per_try) const {
  if (success_per_try <= 0) return true;
  double saved = 0;
  for_each_use_count(queries, 1, [&](double uses, double share) {
    // With `pk-index` the key's earlier chance is already in the sum.
    const double new_part = std::max(0.0, 1 - std::exp2(log2_mean_chance(uses) - log2_mean_chance(uses + 1)));
    for (const WotsKeyClass& keys : classes(uses + 1)) {
      const double chance = std::exp(keys.log_chance);
      const double gain =
          aims_at_best_key() ? std::max(0.0, chance - success_per_try) : new_part * chance / std::exp2(set_.h);
      saved += share * keys.weight * gain / (success_per_try + gain) / success_per_try;
    }
  });
  return costs.targets * saved > costs.query;
}

}  // namespace forsmith
