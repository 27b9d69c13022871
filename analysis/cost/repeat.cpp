#include "analysis/cost/repeat.hpp"

#include <limits>

#include "analysis/cost/grind.hpp"

namespace forsmith {
namespace {

ForsShape one_instance(const sphincs_plus::Parameters& set) {
  return {.h = 0, .k = set.fors_trees(), .a = set.a, .z = set.z};
}

GrindCosts as_grind_costs(const PatchedCosts& costs) {
  return {.query = costs.query,
          .record = 0,
          .memory_bytes = std::numeric_limits<double>::infinity(),
          .targets = costs.targets,
          .max_queries = costs.max_queries};
}

}  // namespace

double repeat_bits(const sphincs_plus::Parameters& set, double signatures) {
  return subset_bits_after(one_instance(set), signatures);
}

Forecast plan_repeat(const sphincs_plus::Parameters& set, const PatchedCosts& costs) {
  return plan_grind(one_instance(set), as_grind_costs(costs), 0);
}

bool worth_repeating(const sphincs_plus::Parameters& set, const PatchedCosts& costs, double queries,
                     double success_per_try) {
  return worth_querying(one_instance(set), as_grind_costs(costs), 0, queries, success_per_try);
}

}  // namespace forsmith
