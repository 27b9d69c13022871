#include "analysis/models/splice.hpp"

#include <cmath>

#include "analysis/cost/plan.hpp"
#include "analysis/cost/splice.hpp"

namespace forsmith {
namespace {

Forecast splice_forecast(const FewTimeShape& shape, const AttackSetting& setting) {
  const auto targets = static_cast<double>(setting.targets);
  // Under FORS+C, each target needs a counter before the queries start.
  Forecast forecast = shape.z > 0 ? plan_tries(1 / std::exp2(shape.z), targets) : Forecast();
  forecast.queries = splice_mean_queries(shape, setting.targets);
  forecast.queries_low = splice_queries_quantile(shape, setting.targets, 0.1);
  forecast.queries_high = splice_queries_quantile(shape, setting.targets, 0.9);
  forecast.most_queries = splice_queries_quantile(shape, setting.targets, 1 - 1e-12);
  // A patch has resisted only once it has been given as many queries as break the unpatched scheme.
  if (shape.keyed_by_message) forecast.least_queries = forecast.queries;
  forecast.most_tries = 0;
  forecast.query_cost = setting.whole_signatures ? shape.signature_cost : shape.prefix_cost;
  if (!setting.whole_signatures) forecast.fetch_cost = targets * (shape.signature_cost + shape.k * shape.openings_cost);
  forecast.signature_cost = shape.signature_cost;
  forecast.try_hashes = shape.try_hashes;
  forecast.memory_bytes = targets * static_cast<double>(shape.signature_bytes);
  return forecast;
}

}  // namespace

KnownAttack known_splice(const FewTimeAnalysis& keys, Applicability applicability) {
  return {splice_facts, applicability, keys.subset_bits, [shape = keys.shape](const AttackSetting& setting) {
            return std::make_unique<FixedCost>(splice_forecast(shape, setting));
          }};
}

}  // namespace forsmith
