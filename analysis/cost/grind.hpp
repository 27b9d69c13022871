#pragma once

#include <limits>

#include "analysis/cost/plan.hpp"
#include "analysis/cost/subset.hpp"

namespace forsmith {

/// What `grind` pays and may spend. Costs are in units of one offline try.
struct GrindCosts {
  double query = 2;              ///< One hash at the oracle and one at the forger
  double record = 16;            ///< Storing a query that falls on a watched instance
  double record_bytes = 32;      ///< Of one such record
  double instance_bytes = 0;     ///< Of one watched instance; never less than a bit for each leaf
  double memory_bytes = 0x1p31;  ///< Must hold the records, and apart from them the instances
  double targets = 1;
  double max_queries = std::numeric_limits<double>::infinity();
};

/// Watches the number of instances that makes the total cost least, and stops where `worth_querying` does.
Forecast plan_grind(const ForsShape& shape, const GrindCosts& costs);

/// The same, when the watched instances are already chosen.
Forecast plan_grind(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits);

/// Whether one more query saves more tries than it costs, and stays within the limits on queries and memory.
/// `success_per_try` is 2^-(h + z) times the sum, over watched instances, of the product of each tree's revealed share.
bool worth_querying(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits, double queries,
                    double success_per_try);

/// -log2 of the given quantile, over keys, of `success_per_try`: 0.9 gives a key that is easy to forge.
double grind_bits_quantile(const ForsShape& shape, unsigned watched_bits, double queries, double probability);

// The parts of a plan that do not depend on the few-time scheme.

/// The model of an attack that watches 2^watched_bits instances.
using GrindModel = std::function<StoppingModel(unsigned watched_bits)>;

double recorded_query_cost(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits);
bool has_room_to_query(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits, double queries);
unsigned cheapest_watched_bits(const ForsShape& shape, const GrindCosts& costs, const GrindModel& models);
Forecast plan_watching(const ForsShape& shape, const GrindCosts& costs, const GrindModel& models,
                       unsigned watched_bits);

}  // namespace forsmith
