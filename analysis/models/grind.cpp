#include "analysis/models/grind.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/models/footprint.hpp"

namespace forsmith {
namespace {

class GrindCostModel final : public CostModel {
 public:
  GrindCostModel(const FewTimeShape& shape, const GrindLaw& law, const AttackSetting& setting)
      : shape_(shape), law_(law), setting_(setting), short_rows_(setting.watched_bits && setting.short_rows) {
    watched_bits_ = setting.watched_bits ? *setting.watched_bits : choose_watched_bits();
    if (!setting.watched_bits && setting.short_rows) consider_short_rows();
  }

  [[nodiscard]] Forecast forecast(double dearness) const override {
    const Forecast plan = law_.plan_watching(shape_, costs(dearness), watched_bits_);
    Forecast forecast =
        grind_forecast(plan, shape_, query_cost() + record_cost() * std::exp2(1.0 * watched_bits_ - shape_.h));
    // A key that is still unforged so far past the 90% point shows that the model has failed.
    forecast.most_queries = 16 * plan.queries_high + 1024;
    if (!setting_.hedged) {
      const double opening = setting_.whole_signatures ? shape_.signature_cost : shape_.openings_cost;
      const double fetches = std::min(static_cast<double>(setting_.targets) * shape_.k, plan.queries);
      forecast.fetch_cost = shape_.signature_cost + fetches * opening;
    }
    forecast.least_memory_bytes *= std::exp2(watched_bits_);
    forecast.watched_bits = watched_bits_;
    forecast.short_rows = short_rows_;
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

  [[nodiscard]] double record_cost() const { return law_.record_cost + (short_rows_ ? 1 : 0); }

  [[nodiscard]] GrindCosts costs(double dearness) const {
    const std::size_t note_bytes = short_rows_ ? short_grind_note_bytes(shape_) : grind_note_bytes(shape_);
    const auto row_bytes =
        static_cast<double>(row_offset_bytes + note_bytes + (setting_.hedged ? shape_.signature_bytes : 0));
    // A patch is given as many queries as the unpatched scheme would be, though each costs far more.
    return {.query = shape_.keyed_by_message ? GrindCosts().query : dearness * query_cost(),
            .record = record_cost(),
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

  /// They cost a hash each, so they are taken only if more instances are then watched.
  void consider_short_rows() {
    if (setting_.hedged || watched_bits_ == shape_.h || shape_.prefix_bytes != shape_.randomizer_bytes() ||
        short_grind_note_bytes(shape_) >= grind_note_bytes(shape_)) {
      return;
    }
    short_rows_ = true;
    const unsigned bits = choose_watched_bits();
    short_rows_ = bits > watched_bits_;
    watched_bits_ = std::max(watched_bits_, bits);
  }

  FewTimeShape shape_;
  GrindLaw law_;
  AttackSetting setting_;
  bool short_rows_;
  unsigned watched_bits_ = 0;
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
