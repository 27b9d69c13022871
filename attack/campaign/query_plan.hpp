#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "analysis/cost_model.hpp"
#include "attack/campaign/device_gain.hpp"
#include "attack/campaign/tally.hpp"

namespace forsmith {

/// How far to query. The queries stop only at *checkpoints*, which the forecast fixes in advance, so that where they
/// stop does not depend on how the work was cut into jobs.
class QueryPlan {
 public:
  /// `crowding` is the number of threads for each core, and at least 1. Crowding slows tries as much as queries.
  QueryPlan(std::shared_ptr<const CostModel> model, double try_seconds, double crowding, DeviceGain gain = {});

  [[nodiscard]] const Forecast& forecast() const { return forecast_; }
  /// On one thread of the processor.
  [[nodiscard]] double try_seconds() const { return try_seconds_; }
  /// What a try takes for each thread of the search, which may share a device.
  [[nodiscard]] double search_try_seconds() const { return try_seconds_ / search_gain_; }

  /// The number of queries to go on to, which is `done` if they are enough. The forecast is first made again if the
  /// tally shows that a query costs far more or less than it assumed. No job may be under way.
  [[nodiscard]] std::uint64_t next_goal(std::uint64_t done, const Tally& tally,
                                        const std::function<double()>& success_per_try);

 private:
  void learn_query_cost(const Tally& tally);
  [[nodiscard]] double checkpoint_after(double checkpoint) const;

  std::shared_ptr<const CostModel> model_;
  double try_seconds_;
  double crowding_;
  double search_gain_;
  Forecast forecast_;
  /// The part of the tally that says nothing of a query's cost.
  std::uint64_t untimed_queries_ = 0;
  double untimed_seconds_ = 0;
};

/// The crowding of this process, for a QueryPlan.
[[nodiscard]] double thread_crowding();

}  // namespace forsmith
