#include "analysis/patched/models.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/cost/repeat.hpp"
#include "analysis/cost/replay.hpp"
#include "analysis/cost/wots_reuse.hpp"
#include "analysis/models/footprint.hpp"
#include "analysis/models/grind.hpp"
#include "analysis/patched/reused_keys.hpp"
#include "mitigations/mitigation.hpp"

namespace forsmith {
namespace {

class WotsReuseCostModel final : public CostModel {
 public:
  WotsReuseCostModel(sphincs_plus::Parameters set, const FewTimeShape& shape, const AttackSetting& setting)
      : set_(std::move(set)),
        shape_(shape),
        setting_(setting),
        model_(set_),
        hashes_per_try_(set_.mitigation == sphincs_plus::Mitigation::extra_tree ? 2 : 3) {}

  [[nodiscard]] Forecast forecast(double dearness) const override {
    Forecast forecast = model_.plan(costs(dearness));
    // The unpatched scheme gets a fair trial: as many queries as would break the patched one nine times in ten.
    forecast.most_queries = shape_.keyed_by_message ? 8 * forecast.queries_high + 64 : forecast.queries_high;
    forecast.most_tries = std::exp2(8 * set_.n);
    forecast.query_cost = costs(1).query;
    forecast.signature_cost = shape_.signature_cost / hashes_per_try_;
    forecast.fetch_cost = setting_.hedged ? 0 : 3 * forecast.signature_cost;
    forecast.try_hashes = hashes_per_try_ * shape_.try_hashes;
    forecast.memory_bytes = forecast.queries_high * bytes_per_query();
    forecast.dearness = dearness;
    return forecast;
  }

  [[nodiscard]] bool worth_querying(const Forecast& plan, double queries, double success_per_try) const override {
    return queries * bytes_per_query() < setting_.memory_bytes &&
           model_.worth_going_on(costs(plan.dearness), plan, queries, success_per_try);
  }

 private:
  [[nodiscard]] double bytes_per_query() const {
    const std::size_t kept = setting_.hedged ? set_.signature_bytes() : 0;
    return std::max(ReusedKeys::bytes_per_use,
                    static_cast<double>(row_offset_bytes + wots_reuse_note_bytes(set_.n) + kept));
  }
  [[nodiscard]] PatchedCosts costs(double dearness) const {
    const double query = setting_.whole_signatures ? shape_.signature_cost : shape_.openings_cost;
    return {dearness * query / hashes_per_try_, static_cast<double>(setting_.targets), setting_.max_queries};
  }

  sphincs_plus::Parameters set_;
  FewTimeShape shape_;
  AttackSetting setting_;
  WotsReuseModel model_;
  /// A try hashes the made-up root, then the FORS public key and, under `pk-index`, the position that this selects.
  double hashes_per_try_;
};

class RepeatModel final : public CostModel {
 public:
  RepeatModel(sphincs_plus::Parameters set, const FewTimeShape& shape, const AttackSetting& setting)
      : set_(std::move(set)), shape_(shape), setting_(setting) {}

  [[nodiscard]] Forecast forecast(double dearness) const override {
    Forecast forecast = grind_forecast(plan_repeat(set_, costs(dearness)), shape_, shape_.signature_cost);
    forecast.most_queries = std::ceil(1.5 * forecast.queries_high) + 8;
    forecast.memory_bytes = std::max(forecast.least_memory_bytes, redis_overhead * forecast.queries_high *
                                                                      static_cast<double>(shape_.signature_bytes));
    forecast.dearness = dearness;
    return forecast;
  }

  [[nodiscard]] bool worth_querying(const Forecast& plan, double queries, double success_per_try) const override {
    return worth_repeating(set_, costs(plan.dearness), queries, success_per_try);
  }

 private:
  [[nodiscard]] PatchedCosts costs(double dearness) const {
    return {dearness * shape_.signature_cost, static_cast<double>(setting_.targets), setting_.max_queries};
  }

  sphincs_plus::Parameters set_;
  FewTimeShape shape_;
  AttackSetting setting_;
};

}  // namespace

KnownAttack known_wots_reuse(const sphincs_plus::Parameters& set, const FewTimeShape& shape,
                             Applicability applicability) {
  return {
      .facts = wots_reuse_facts,
      .applicability = applicability,
      .bits = [set](double signatures) { return WotsReuseModel(set).bits(signatures); },
      .model = [set, shape](
                   const AttackSetting& setting) { return std::make_unique<WotsReuseCostModel>(set, shape, setting); },
      .is_simulated = true};
}

KnownAttack known_repeat(const sphincs_plus::Parameters& set, const FewTimeShape& shape, Applicability applicability) {
  return {repeat_facts, applicability, [set](double signatures) { return repeat_bits(set, signatures); },
          [set, shape](const AttackSetting& setting) { return std::make_unique<RepeatModel>(set, shape, setting); }};
}

KnownAttack known_replay(const sphincs_plus::Parameters& set) {
  return {replay_facts, Applicability::forges, [set](double signatures) { return replay_bits(set, signatures); },
          [set](const AttackSetting& /*setting*/) {
            const PatchedCosts costs = default_patched_costs(set);
            Forecast forecast = plan_replay(set, costs);
            forecast.query_cost = costs.query;
            return std::make_unique<FixedCost>(forecast);
          }};
}

}  // namespace forsmith
