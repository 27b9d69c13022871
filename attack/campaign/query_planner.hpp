#pragma once

#include <cstdint>
#include <memory>

#include "attack/campaign/state.hpp"

namespace forsmith {

/// Decides how far to query. It stops only at *checkpoints*, which the forecast fixes in advance, so that where it
/// stops does not depend on how the work was cut into jobs.
class QueryPlanner {
 public:
  QueryPlanner(std::unique_ptr<CostModel> model, double try_seconds);

  [[nodiscard]] const Forecast& forecast() const { return forecast_; }
  [[nodiscard]] double try_seconds() const { return try_seconds_; }

  /// The query number to go on to, which is `done` if the queries are enough. No job may be under way.
  [[nodiscard]] std::uint64_t next_goal(std::uint64_t done, const Tally& tally, const Attack& attack);

 private:
  void learn_query_cost(const Tally& tally);
  [[nodiscard]] double checkpoint_after(double checkpoint) const;

  std::unique_ptr<CostModel> model_;
  double try_seconds_;
  Forecast forecast_;
};

}  // namespace forsmith
