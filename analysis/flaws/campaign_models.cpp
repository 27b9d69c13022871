#include "analysis/flaws/campaign_models.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "analysis/family.hpp"
#include "analysis/flaws/graft_model.hpp"
#include "analysis/flaws/rebuild_model.hpp"
#include "analysis/flaws/reused_key.hpp"
#include "analysis/models/footprint.hpp"
#include "analysis/models/grind.hpp"
#include "support/errors.hpp"

namespace forsmith {
namespace {

/// What `BalancedCost` needs to know of an attack. Costs are in tries.
struct LeakLaw {
  /// As in `StoppingModel`.
  std::function<double(double queries, double probability)> log_success;
  /// Near the best place to stop, the tries fall about as this power of the queries.
  double steepness = 1;
  double leap = 0;
  double query_cost = 0;
  double fetch_cost = 0;
  double signature_cost = 0;
  double try_hashes = 1;
  double bytes_per_query = 0;
  double most_tries = 0;
};

/// If the tries T fall as q^-s, then q·cost + T is least where s·T = q·cost. This model queries up to that point.
class BalancedCost final : public CostModel {
 public:
  BalancedCost(LeakLaw law, const AttackSetting& setting)
      : law_(std::move(law)), setting_(setting), room_(std::floor(setting.memory_bytes / law_.bytes_per_query)) {}

  [[nodiscard]] Forecast forecast(double dearness) const override {
    const auto worth = [&](double queries, double log_held) { return pays(dearness, queries, std::exp(log_held)); };
    Forecast forecast = StoppingModel{.log_success = law_.log_success,
                                      .worth_querying = worth,
                                      .max_queries = std::max(1.0, std::min(setting_.max_queries, room_)),
                                      .targets = static_cast<double>(setting_.targets),
                                      .leap = law_.leap}
                            .plan();
    // Someone else's signer may fail far more rarely than the plan assumes, so there the user's limit decides.
    const bool user_decides = setting_.foreign_oracle && std::isfinite(setting_.max_queries);
    forecast.most_queries = user_decides ? setting_.max_queries : 4 * forecast.queries_high + 64;
    forecast.most_tries = law_.most_tries;
    forecast.query_cost = law_.query_cost;
    forecast.dearness = dearness;
    forecast.fetch_cost = law_.fetch_cost;
    forecast.signature_cost = law_.signature_cost;
    forecast.try_hashes = law_.try_hashes;
    forecast.memory_bytes = forecast.queries_high * law_.bytes_per_query;
    forecast.least_memory_bytes = 2 * law_.bytes_per_query;
    return forecast;
  }

  [[nodiscard]] bool worth_querying(const Forecast& plan, double queries, double success_per_try) const override {
    return queries < room_ && pays(plan.dearness, queries, success_per_try);
  }

 private:
  [[nodiscard]] bool pays(double dearness, double queries, double success_per_try) const {
    return law_.steepness * static_cast<double>(setting_.targets) >
           success_per_try * queries * dearness * law_.query_cost;
  }

  LeakLaw law_;
  AttackSetting setting_;
  /// The queries that fit in memory.
  double room_;
};

/// The model of `grind`, with its queries marked as offline.
class SteerCost final : public CostModel {
 public:
  SteerCost(std::unique_ptr<CostModel> grind, const sphincs_plus::Parameters& set, std::size_t targets)
      : grind_(std::move(grind)),
        tries_per_query_(std::exp2(set.z)),
        most_fetches_(static_cast<double>(set.k * targets)) {}

  [[nodiscard]] Forecast forecast(double dearness) const override {
    Forecast forecast = grind_->forecast(dearness);
    forecast.tries_per_offline_query = tries_per_query_;
    forecast.fetches = std::min(most_fetches_, forecast.queries);
    return forecast;
  }
  [[nodiscard]] bool worth_querying(const Forecast& plan, double queries, double success_per_try) const override {
    return grind_->worth_querying(plan, queries, success_per_try);
  }

 private:
  std::unique_ptr<CostModel> grind_;
  double tries_per_query_;
  double most_fetches_;
};

}  // namespace

unsigned lowest_grafted_layer(const sphincs_plus::Parameters& set) {
  constexpr unsigned widest_search_bits = 48;
  unsigned layer = 0;
  while (layer + 1 < set.d && bits_to_reach_key(set, layer) > widest_search_bits) ++layer;
  return layer;
}

MakeCostModel rebuild_campaign_model(const sphincs_plus::SphincsPlus& scheme) {
  return [set = scheme.set(), shape = few_time_shape(scheme)](const AttackSetting& setting) {
    // The tables of secrets and of complete nodes take about this much for each leaf that is new.
    constexpr double bytes_per_secret = 160;
    const std::size_t row_bytes = rebuild_note_bytes(set) + (setting.hedged ? set.signature_bytes() : 0);
    const auto log_success = [set](double queries, double /*probability*/) {
      return -std::numbers::ln2 * rebuild_bits(set, queries);
    };
    return std::make_unique<BalancedCost>(
        LeakLaw{.log_success = log_success,
                .query_cost = setting.whole_signatures ? shape.signature_cost : shape.openings_cost,
                .fetch_cost = setting.hedged ? 0 : static_cast<double>(setting.targets) * shape.signature_cost,
                .signature_cost = shape.signature_cost,
                .try_hashes = shape.try_hashes,
                .bytes_per_query = std::max(redis_overhead * static_cast<double>(row_bytes), bytes_per_secret * set.k),
                .most_tries = std::exp2(8 * set.n)},
        setting);
  };
}

MakeCostModel graft_campaign_model(const sphincs_plus::SphincsPlus& scheme, Flaw flaw) {
  if (flaw.defence == FaultDefence::sign_twice) flaw.defence = FaultDefence::none;
  return [set = scheme.set(), shape = few_time_shape(scheme), flaw](const AttackSetting& setting) {
    // A try is one hash of a node, not a digest.
    const double signature_cost = shape.signature_cost * shape.try_hashes;
    const auto log_success = [model = GraftModel(set, flaw)](double queries, double probability) {
      return model.log_success(queries, probability);
    };
    return std::make_unique<BalancedCost>(LeakLaw{.log_success = log_success,
                                                  .steepness = 4,
                                                  .leap = 1,
                                                  .query_cost = signature_cost,
                                                  .signature_cost = signature_cost,
                                                  .bytes_per_query = 1.5 * static_cast<double>(graft_note_bytes(set)),
                                                  .most_tries = std::exp2(8 * set.n)},
                                          setting);
  };
}

MakeCostModel steer_campaign_model(const sphincs_plus::SphincsPlus& scheme) {
  const Analysis analysis = analyse(scheme);
  const KnownAttack* const grind = analysis.find_attack(grind_facts.name);
  if (grind == nullptr) throw InputError("steer is priced as grind is, and nothing prices grind on " + scheme.name());
  return [set = scheme.set(), model = grind->model](const AttackSetting& setting) {
    // What slows or limits the signer does not touch the forger's own copy of it.
    const AttackSetting offline{
        .targets = setting.targets, .memory_bytes = setting.memory_bytes, .watched_bits = setting.watched_bits};
    return std::make_unique<SteerCost>(model(offline), set, setting.targets);
  };
}

}  // namespace forsmith
