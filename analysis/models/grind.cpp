#include "analysis/models/grind.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/models/footprint.hpp"

namespace forsmith {
namespace {

class GrindCostModel final : public CostModel {
 public:
  GrindCostModel(const FewTimeShape& shape, const GrindLaw& law, const AttackSetting& setting)
      : shape_(shape),
        law_(law),
        setting_(setting),
        watched_bits_(setting.watched_bits ? *setting.watched_bits : choose_watched_bits()) {}

  [[nodiscard]] Forecast forecast(double dearness) const override {
    const Forecast plan = law_.plan_watching(shape_, costs(dearness), watched_bits_);
    Forecast forecast =
        grind_forecast(plan, shape_, query_cost() + law_.record_cost * std::exp2(1.0 * watched_bits_ - shape_.h));
    // A key that is still unforged so far past the 90% point shows that the model has failed.
    forecast.most_queries = 16 * plan.queries_high + 1024;
    if (!setting_.hedged) {
      const double opening = setting_.whole_signatures ? shape_.signature_cost : shape_.openings_cost;
      const double fetches = std::min(static_cast<double>(setting_.targets) * shape_.k, plan.queries);
      forecast.fetch_cost = shape_.signature_cost + fetches * opening;
    }
    forecast.least_memory_bytes *= std::exp2(watched_bits_);
    forecast.watched_bits = watched_bits_;
    forecast.dearness = dearness;
    return forecast;
  }

  [[nodiscard]] bool worth_querying(const Forecast& plan, double queries, double success_per_try) const override {
    return law_.worth_querying(shape_, costs(plan.dearness), watched_bits_, queries, success_per_try);
  }

 private:
  [[nodiscard]] double query_cost() const {
    return setting_.whole_signatures ? shape_.signature_cost : shape_.prefix_cost;
  }

  [[nodiscard]] GrindCosts costs(double dearness) const {
    const auto row_bytes = static_cast<double>(row_offset_bytes + grind_note_bytes(shape_) +
                                               (setting_.hedged ? shape_.signature_bytes : 0));
    // A patch is given as many queries as the unpatched scheme would be, though each costs far more.
    return {.query = shape_.keyed_by_message ? GrindCosts().query : dearness * query_cost(),
            .record = law_.record_cost,
            .record_bytes = redis_overhead * row_bytes,
            .instance_bytes = coverage_instance_bytes(shape_),
            .memory_bytes = setting_.memory_bytes,
            .targets = static_cast<double>(setting_.targets),
            .max_queries = setting_.max_queries};
  }

  [[nodiscard]] unsigned choose_watched_bits() const {
    constexpr unsigned widest = 32;
    // The choice is final, and too many watched instances cost less than too few if the oracle proves slow.
    return std::min(law_.plan(shape_, costs(setting_.foreign_oracle ? 8 : 1)).watched_bits, widest);
  }

  FewTimeShape shape_;
  GrindLaw law_;
  AttackSetting setting_;
  unsigned watched_bits_;
};

}  // namespace

Forecast grind_forecast(const Forecast& plan, const FewTimeShape& shape, double query_cost) {
  Forecast forecast = plan;
  forecast.most_tries = std::exp2(8.0 * static_cast<double>(shape.r_bytes));
  forecast.query_cost = query_cost;
  forecast.signature_cost = shape.signature_cost;
  forecast.try_hashes = shape.try_hashes;
  forecast.least_memory_bytes = coverage_instance_bytes(shape);
  return forecast;
}

KnownAttack known_grind(const FewTimeAnalysis& keys, const GrindLaw& law, Applicability applicability) {
  return {grind_facts, applicability, keys.subset_bits, [shape = keys.shape, law](const AttackSetting& setting) {
            return std::make_unique<GrindCostModel>(shape, law, setting);
          }};
}

}  // namespace forsmith
