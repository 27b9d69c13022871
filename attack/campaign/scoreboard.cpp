#include "attack/campaign/scoreboard.hpp"

#include <algorithm>
#include <cmath>

namespace forsmith {

Scoreboard::Scoreboard(const std::optional<CampaignResult>& stored, const CampaignState& state)
    : state_(&state), result_(stored.value_or(CampaignResult())) {
  const Definition& definition = state.definition();
  result_.scheme = definition.scheme;
  result_.attack = definition.attack;
  if (definition.flaw) result_.flaw = definition.flaw->name();
  result_.campaign = state.address().name;
  result_.status = Status::running;
  result_.reason.clear();
  result_.stop = {};
  result_.public_key = definition.oracle.public_key;
  result_.targets = definition.targets.size();
  result_.watched_bits = definition.watched_bits;
}

void Scoreboard::enter(std::optional<Phase> phase) {
  update_clock();
  if (phase != phase_) recent_.clear();
  phase_ = phase;
  result_.phase = phase ? phase_name(*phase) : "";
}

void Scoreboard::update_clock() {
  const auto now = Clock::now();
  const double passed = std::chrono::duration<double>(now - std::exchange(last_update_, now)).count();
  result_.seconds += passed;
  if (phase_) (phase_ == Phase::query ? result_.query_seconds : result_.search_seconds) += passed;
}

void Scoreboard::update(const QueryPlan& plan, const Attendance& attendance, double success_per_try) {
  update_clock();
  const Tally& tally = state_->tally();
  const Standing& standing = tally.standing;
  const Forecast& forecast = plan.forecast();
  result_.queries = tally.queries;
  result_.queries_needed = std::min(standing.queries_needed.value_or(tally.queries), tally.queries);
  result_.predicted_queries = std::round(forecast.as_reported().queries);
  result_.signatures_fetched = std::max(result_.signatures_fetched, tally.fetched);
  result_.collisions = standing.collisions;
  result_.offline_trials = tally.trials;
  result_.trials_needed = standing.trials_needed;
  result_.predicted_trials = std::round(forecast.as_reported().tries);
  if (forecast.queries_offline()) {
    const auto tries_each = static_cast<std::uint64_t>(forecast.tries_per_offline_query);
    result_.offline_trials += tries_each * result_.queries;
    result_.trials_needed += tries_each * result_.queries_needed;
    result_.queries = result_.queries_needed = result_.signatures_fetched;
  }
  result_.signer_seconds = static_cast<double>(result_.queries) * forecast.signature_cost * plan.try_seconds();
  result_.query_cost_ratio = forecast.dearness;
  result_.workers = attendance.workers;
  result_.threads = attendance.threads;

  const bool is_searching = phase_ == Phase::search;
  result_.rate = recent_rate(static_cast<double>(is_searching ? tally.trials : tally.queries));
  if (result_.rate <= 0) return;
  if (is_searching) {
    double open = 0;
    for (std::size_t target = 0; target < result_.targets; ++target)
      open += state_->attack().has_candidate(target) ? 0 : 1;
    result_.seconds_left = open / success_per_try / result_.rate;
  } else {
    result_.seconds_left = std::max(0.0, forecast.queries - static_cast<double>(tally.queries)) / result_.rate +
                           forecast.tries * plan.search_try_seconds() / static_cast<double>(attendance.threads);
  }
}

double Scoreboard::recent_rate(double done) {
  constexpr double window_seconds = 10;
  recent_.emplace_back(result_.seconds, done);
  while (recent_.size() > 2 && result_.seconds - recent_.front().first > window_seconds) recent_.pop_front();
  const auto [then, done_then] = recent_.front();
  return result_.seconds > then ? (done - done_then) / (result_.seconds - then) : 0;
}

}  // namespace forsmith
