#pragma once

#include "attack/campaign/replica.hpp"
#include "internal/attack/campaign/query_plan.hpp"

namespace forsmith {

class QueryPlanner : public QueryPlan {
 public:
  QueryPlanner(std::unique_ptr<CostModel> model, double try_seconds)
      : QueryPlan(std::move(model), try_seconds, thread_crowding()) {}

  [[nodiscard]] std::uint64_t next_goal(std::uint64_t done, const Tally& tally, const Attack& attack) {
    return QueryPlan::next_goal(done, tally, [&] { return attack.success_per_try(); });
  }
};

}  // namespace forsmith
