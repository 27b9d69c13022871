#pragma once

#include <functional>

#include "analysis/cost/forecast.hpp"

namespace forsmith {

/// The plan of an attack that makes no query, and whose tries each succeed with this chance.
Forecast plan_tries(double success, double targets);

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
  [[nodiscard]] Forecast plan() const;
};

}  // namespace forsmith
