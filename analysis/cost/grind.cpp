#include "analysis/cost/grind.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/cost/mixture.hpp"
#include "analysis/cost/uses.hpp"

namespace forsmith {
namespace {

/// A try lands on a given instance with chance 2^-h, and succeeds there with the product of its k trees' revealed
/// shares. For an instance with a known number of uses the trees are independent, so that product is close to
/// log-normal: its mean is the mean share to the power k, and the variances of the logarithms add up. The chance of a
/// try is the sum of these products over the watched instances, times 2^-h.
double log_grind_success(const ForsShape& shape, unsigned watched_bits, double queries, double probability) {
  // A use count is left out if fewer than one key in 2^16 has it on a watched instance.
  const double log_negligible = -(watched_bits + 16.0) * std::numbers::ln2;
  ChanceMixture instances;
  walk_use_counts(shape.h, queries, [&](double uses, double log_chance) {
    if (uses > 0) {
      instances.add(std::exp(log_chance), shape.k * log_leaf_revealed(shape.a, uses),
                    std::sqrt(shape.k * std::log1p(revealed_relative_variance(shape.a, uses))));
    }
    return log_chance > log_negligible;
  });
  const double log_sum = instances.log_sum_quantile(std::exp2(watched_bits), probability);
  return std::min(log_sum, watched_bits * std::numbers::ln2) - (shape.h + shape.z) * std::numbers::ln2;
}

double watched_share(const ForsShape& shape, unsigned watched_bits) {
  return std::exp2(static_cast<double>(watched_bits) - shape.h);
}

double record_memory(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits, double queries) {
  return queries * watched_share(shape, watched_bits) * costs.record_bytes;
}

double instance_memory(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits) {
  return std::max(costs.instance_bytes, shape.k * std::exp2(shape.a) / 8) * std::exp2(watched_bits);
}

/// T targets take T/p tries if one succeeds with chance p. A query multiplies p by exp(g), and so saves
/// T · (1 - exp(-g)) / p tries. It pays if that is more than its cost. The growth g is that of the mean over keys,
/// measured over a step of a thousandth of the queries.
bool grind_query_pays(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits, double queries,
                      double log_success) {
  if (queries < 1 || std::isinf(log_success)) return true;
  const double more = std::ceil(queries / 1024);
  const double growth =
      (log_leaves_revealed(shape, shape.k, queries + more) - log_leaves_revealed(shape, shape.k, queries)) / more;
  return growth > 0 && std::log(costs.targets * -std::expm1(-growth)) - log_success >
                           std::log(recorded_query_cost(shape, costs, watched_bits));
}

GrindModel fors_model(const ForsShape& shape, const GrindCosts& costs) {
  return [=](unsigned watched_bits) {
    return StoppingModel{
        .log_success = [=](double queries,
                           double luck) { return log_grind_success(shape, watched_bits, queries, luck); },
        .worth_querying =
            [=](double queries, double log_success) {
              return grind_query_pays(shape, costs, watched_bits, queries, log_success);
            },
        .max_queries = std::min(costs.max_queries, shape.saturation()),
        .targets = costs.targets};
  };
}

}  // namespace

double recorded_query_cost(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits) {
  return costs.query + costs.record * watched_share(shape, watched_bits);
}

bool has_room_to_query(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits, double queries) {
  return queries < costs.max_queries && record_memory(shape, costs, watched_bits, queries) < costs.memory_bytes;
}

unsigned cheapest_watched_bits(const ForsShape& shape, const GrindCosts& costs, const GrindModel& models) {
  unsigned widest = shape.h;
  while (widest > 0 && instance_memory(shape, costs, widest) > costs.memory_bytes) --widest;

  // The cost has one minimum: watching fewer instances saves records, but needs more tries.
  unsigned best = 0;
  double least = std::numeric_limits<double>::infinity();
  bool fits = false;
  for (unsigned bits = widest + 1; bits-- > 0;) {
    const StoppingModel model = models(bits);
    const double queries = model.stop(0.5);
    // The records must fit for an unlucky key too, which queries for longer.
    if (!fits && (record_memory(shape, costs, bits, queries) > costs.memory_bytes ||
                  record_memory(shape, costs, bits, model.stop(0.1)) > costs.memory_bytes)) {
      continue;
    }
    const double cost =
        queries * recorded_query_cost(shape, costs, bits) + costs.targets * std::exp(-model.log_success(queries, 0.5));
    if (fits && cost >= least) break;
    fits = true;
    best = bits;
    least = cost;
  }
  return best;
}

Forecast plan_watching(const ForsShape& shape, const GrindCosts& costs, const GrindModel& models,
                       unsigned watched_bits) {
  Forecast plan = models(watched_bits).plan();
  plan.watched_bits = watched_bits;
  plan.memory_bytes = std::max(record_memory(shape, costs, watched_bits, plan.queries_high),
                               instance_memory(shape, costs, watched_bits));
  return plan;
}

Forecast plan_grind(const ForsShape& shape, const GrindCosts& costs) {
  return plan_grind(shape, costs, cheapest_watched_bits(shape, costs, fors_model(shape, costs)));
}

Forecast plan_grind(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits) {
  return plan_watching(shape, costs, fors_model(shape, costs), watched_bits);
}

bool worth_querying(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits, double queries,
                    double success_per_try) {
  return has_room_to_query(shape, costs, watched_bits, queries) &&
         grind_query_pays(shape, costs, watched_bits, queries, std::log(success_per_try));
}

double grind_bits_quantile(const ForsShape& shape, unsigned watched_bits, double queries, double probability) {
  return -log_grind_success(shape, watched_bits, queries, probability) / std::numbers::ln2;
}

}  // namespace forsmith
