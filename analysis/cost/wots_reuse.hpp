#pragma once

#include <functional>
#include <map>
#include <vector>

#include "analysis/cost/mixture.hpp"
#include "analysis/cost/patched.hpp"
#include "analysis/cost/plan.hpp"
#include "analysis/cost/wots_chance.hpp"
#include "mitigations/mitigation.hpp"

namespace forsmith {

/// `wots-reuse` waits for bottom-layer WOTS+ keys to sign two or more FORS public keys, then makes up one that they
/// can sign too. With `extra-tree` it aims at the best such key, so a try succeeds with that key's
/// `wots_signable_chance`. With `pk-index` a try lands on a random key: the sum of their chances, over 2^h.
class WotsReuseModel {
 public:
  /// The first model for each n, w and sum simulates keys, which takes some milliseconds. Later ones reuse the result.
  explicit WotsReuseModel(const sphincs_plus::Parameters& set);

  /// How the signable chance is distributed over keys used `uses` times.
  [[nodiscard]] std::vector<WotsKeyClass> classes(double uses) const;
  /// log2 of the mean signable chance of a key used `uses` times, and of a quantile of it.
  [[nodiscard]] double log2_mean_chance(double uses) const;
  [[nodiscard]] double log2_chance_quantile(double uses, double probability) const;

  /// -log2 of the mean chance of one try after `signatures`; infinite before the second. Like `subset_bits`, the mean
  /// counts rare, weak keys.
  [[nodiscard]] double bits(double signatures) const;

  /// Its tries leave out the 2^a values of R that `extra-tree` also needs for each target.
  [[nodiscard]] Forecast plan(const PatchedCosts& costs) const;

  /// Whether to query on. Reuses come faster as queries mount, so before the planned stop a query is valued as it would
  /// be there.
  [[nodiscard]] bool worth_going_on(const PatchedCosts& costs, const Forecast& plan, double queries,
                                    double success_per_try) const;

 private:
  /// Whether one more query is expected to save more tries than it costs.
  [[nodiscard]] bool query_pays(const PatchedCosts& costs, double queries, double success_per_try) const;
  [[nodiscard]] bool aims_at_best_key() const { return set_.mitigation == sphincs_plus::Mitigation::extra_tree; }
  /// Visits every count of uses from `least` up that any key is likely to have, with the share of keys that have it.
  void for_each_use_count(double signatures, double least, const std::function<void(double, double)>& visit) const;
  [[nodiscard]] ChanceMixture reused_keys(double signatures) const;

  sphincs_plus::Parameters set_;
  std::map<double, std::vector<WotsKeyClass>> simulated_;  ///< By uses
};

}  // namespace forsmith
