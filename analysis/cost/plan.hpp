#pragma once

#include <functional>

namespace forsmith {

/// What an attack that first queries and then tries offline should take. `low` and `high` are the 10% and 90% points.
struct AttackPlan {
  double queries = 0;  ///< For the median key
  double queries_low = 0;
  double queries_high = 0;
  double tries = 0;  ///< The mean for that key, all targets together; infinite if it leaves nothing to try
  double tries_low = 0;
  double tries_high = 0;
};

/// The plan of an attack that makes no query, and whose tries each succeed with this chance.
AttackPlan plan_tries(double success, double targets);

/// An attack that queries, as a planner sees it. Chances are natural logarithms, and are those of one try.
struct StoppingModel {
  /// The given quantile, over keys, of the chance held after some queries.
  std::function<double(double queries, double probability)> log_success;
  std::function<bool(double queries, double log_success)> worth_querying;
  double max_queries = 0;  ///< Finite
  double targets = 1;
  /// 0 if the chance grows smoothly; 1 if only by rare leaps, so that a run ends well past what would have stopped it.
  double leap = 0;

  /// Where the rule stops a key at the given quantile of luck.
  [[nodiscard]] double stop(double probability) const;
  [[nodiscard]] AttackPlan plan() const;
};

}  // namespace forsmith
