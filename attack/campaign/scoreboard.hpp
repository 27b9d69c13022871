#pragma once

#include <deque>
#include <optional>

#include "attack/campaign/query_plan.hpp"
#include "attack/campaign/result.hpp"
#include "attack/campaign/state.hpp"
#include "support/clock.hpp"

namespace forsmith {

/// Keeps a campaign's result up to date while a run leads it.
class Scoreboard {
 public:
  /// Goes on from the stored result, if there is one.
  Scoreboard(const std::optional<CampaignResult>& stored, const CampaignState& state);

  [[nodiscard]] CampaignResult& result() { return result_; }

  /// Time from now on counts towards this phase, or towards neither.
  void enter(std::optional<Phase> phase);
  void update_clock();
  /// `success_per_try` matters only in a search.
  void update(const QueryPlan& plan, const Attendance& attendance, double success_per_try);

 private:
  [[nodiscard]] double recent_rate(double done);

  const CampaignState* state_;
  CampaignResult result_;
  std::optional<Phase> phase_;
  Clock::time_point last_update_ = Clock::now();
  std::deque<std::pair<double, double>> recent_;
};

}  // namespace forsmith
