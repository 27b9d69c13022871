#include <algorithm>
#include <cmath>

#include "analysis/cost/horst.hpp"
#include "analysis/cost/repeat.hpp"
#include "attack/few_time/attacks.hpp"
#include "attack/grind/grind.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith {
namespace {

/// Redis keeps a block in a little more than its size.
constexpr double redis_overhead = 1.25;

Forecast grind_forecast(const AttackPlan& plan, const FewTimeShape& shape, double query_cost) {
  Forecast forecast{plan};
  forecast.most_tries = std::exp2(8.0 * static_cast<double>(shape.r_bytes));
  forecast.query_cost = query_cost;
  forecast.signature_cost = shape.signature_cost;
  forecast.try_hashes = shape.try_hashes;
  forecast.least_memory_bytes = Coverage::instance_bytes(shape);
  return forecast;
}

class GrindCostModel final : public CostModel {
 public:
  GrindCostModel(const Scheme& scheme, const AttackSetting& setting)
      : shape_(few_time_shape(scheme)),
        setting_(setting),
        watched_bits_(setting.watched_bits ? *setting.watched_bits : choose_watched_bits()) {}

  [[nodiscard]] Forecast forecast(double dearness) const override {
    const GrindPlan plan = shape_.is_horst ? plan_horst_grind(shape_, costs(dearness), watched_bits_)
                                           : plan_grind(shape_, costs(dearness), watched_bits_);
    Forecast forecast =
        grind_forecast(plan, shape_, query_cost() + record_cost() * std::exp2(1.0 * watched_bits_ - shape_.h));
    forecast.most_queries = 16 * plan.queries_high + 1024;
    if (!setting_.hedged) {
      const double opening = setting_.whole_signatures ? shape_.signature_cost : shape_.openings_cost;
      const double fetches = std::min(static_cast<double>(setting_.targets) * shape_.k, plan.queries);
      forecast.fetch_cost = shape_.signature_cost + fetches * opening;
    }
    forecast.memory_bytes = plan.memory_bytes;
    forecast.least_memory_bytes *= std::exp2(watched_bits_);
    forecast.watched_bits = watched_bits_;
    forecast.dearness = dearness;
    return forecast;
  }

  [[nodiscard]] bool worth_querying(const Forecast& plan, double queries, double success_per_try) const override {
    const auto rule = shape_.is_horst ? worth_querying_horst : forsmith::worth_querying;
    return rule(shape_, costs(plan.dearness), watched_bits_, queries, success_per_try);
  }

 private:
  [[nodiscard]] double query_cost() const {
    return setting_.whole_signatures ? shape_.signature_cost : shape_.prefix_cost;
  }
  /// Sending, storing and folding a record take about as long as six FORS digests. A HORST digest takes longer than
  /// that, and only a recorded query needs one.
  [[nodiscard]] double record_cost() const { return shape_.is_horst ? 2 : 6; }

  [[nodiscard]] GrindCosts costs(double dearness) const {
    const auto row_bytes = static_cast<double>(Grind::sightings_for(shape_, setting_.hedged).row_bytes());
    // A patch is given as many queries as the unpatched scheme would be, though each costs far more.
    return {.query = shape_.is_patched ? GrindCosts().query : dearness * query_cost(),
            .record = record_cost(),
            .record_bytes = redis_overhead * row_bytes,
            .instance_bytes = Coverage::instance_bytes(shape_),
            .memory_bytes = setting_.memory_bytes,
            .targets = static_cast<double>(setting_.targets),
            .max_queries = setting_.max_queries};
  }

  [[nodiscard]] unsigned choose_watched_bits() const {
    constexpr unsigned widest = 32;
    constexpr double hopeless_tries = 0x1p42;
    // The choice is final, and too many watched instances cost less than too few if the oracle proves slow.
    GrindCosts assumed = costs(setting_.foreign_oracle ? 8 : 1);
    const auto plan = [&] { return shape_.is_horst ? plan_horst_grind(shape_, assumed) : plan_grind(shape_, assumed); };
    GrindPlan chosen = plan();
    // Such a limit will be raised if the campaign is to go on.
    if (chosen.tries > hopeless_tries && std::isfinite(assumed.max_queries)) {
      assumed.max_queries = GrindCosts().max_queries;
      chosen = plan();
    }
    return std::min(chosen.watched_bits, widest);
  }

  FewTimeShape shape_;
  AttackSetting setting_;
  unsigned watched_bits_;
};

class RepeatModel final : public CostModel {
 public:
  RepeatModel(const Scheme& scheme, const AttackSetting& setting)
      : set_(dynamic_cast<const sphincs_plus::SphincsPlus&>(scheme).set()),
        shape_(few_time_shape(scheme)),
        setting_(setting) {}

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

Applicability prospect_against_patches(const Scheme& scheme) {
  if (dynamic_cast<const sphincs_plus::SphincsPlus*>(&scheme) == nullptr) return Applicability::inapplicable;
  return few_time_shape(scheme).is_patched ? Applicability::forges : Applicability::futile;
}

const AttackKind grind_attack = {
    .name = "grind",
    .assumption = "the forger sees the signatures, on any messages",
    .prospect =
        [](const Scheme& scheme) {
          if (!has_few_time_keys(scheme)) return Applicability::inapplicable;
          return few_time_shape(scheme).is_patched ? Applicability::futile : Applicability::forges;
        },
    .model = make_model<GrindCostModel>,
    .make = make_attack<Grind, false>,
};

const AttackKind repeat_attack = {
    .name = "repeat",
    .assumption = "a hedged signer signs one message many times",
    .prospect = prospect_against_patches,
    .model = make_model<RepeatModel>,
    .make = make_attack<Grind, true>,
    .needs_hedging = true,
};

}  // namespace forsmith
