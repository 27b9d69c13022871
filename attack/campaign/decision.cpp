#include "attack/campaign/decision.hpp"

#include <algorithm>
#include <cmath>

namespace forsmith {
namespace {

std::uint64_t queries_asked(const Situation& now) { return now.tally.query_end - now.tally.skipped; }

/// A lost query counts against the limits, but is no evidence that the signer resists.
std::uint64_t queries_answered(const Situation& now) { return queries_asked(now) - now.tally.lost; }

std::uint64_t least_queries_to_ask(const Forecast& forecast, const Limits& limits) {
  return std::max(limits.least_queries, static_cast<std::uint64_t>(std::min(forecast.least_queries, 0x1p53)));
}

bool has_all_it_needs(const Forecast& forecast, const Situation& now) {
  // The queries that served one forgery serve the search for any other.
  if (now.has_forgeries && forecast.searches()) return true;
  return queries_answered(now) >= least_queries_to_ask(forecast, now.limits) && now.open_targets == 0;
}

bool has_been_refused(const Situation& now) { return now.tally.refused_job >= now.first_job; }

StopReason why_queries_ended(const Forecast& forecast, const Situation& now) {
  const std::uint64_t done = queries_asked(now);
  if (now.limits.max_queries && done >= *now.limits.max_queries) {
    return {.cause = StopCause::query_limit, .queries = static_cast<double>(*now.limits.max_queries)};
  }
  if (done == 0) return {};
  if (now.captured) {
    if (done < *now.captured) return {.cause = StopCause::queries_do_not_help};
    return {.cause = StopCause::capture_spent, .unwatched_bits = forecast.unwatched_bits};
  }
  const bool is_overdue = static_cast<double>(queries_answered(now)) >= std::floor(forecast.most_queries);
  return {.cause = is_overdue ? StopCause::signer_resists : StopCause::queries_do_not_help};
}

/// Jobs stay small beside the whole phase, so that little is wasted when the phase ends early.
std::uint64_t largest_query_job(const Forecast& forecast, std::uint64_t queries_ordered, double threads) {
  const double share = std::min(0.02, 0.1 / threads) * forecast.queries;
  const double even_part = std::ceil(static_cast<double>(queries_ordered) / threads);
  return static_cast<std::uint64_t>(std::clamp(std::min(share, even_part), 1.0, 0x1p31));
}

void decide_queries(Decision& next, const Situation& now) {
  const Forecast& forecast = next.plan.forecast();
  if (has_been_refused(now)) {
    next.stop = {.cause = StopCause::budget_spent};
  } else if (!has_all_it_needs(forecast, now)) {
    const std::uint64_t done = queries_answered(now);
    const std::uint64_t least = least_queries_to_ask(forecast, now.limits);
    const std::uint64_t goal = done < least ? least : next.plan.next_goal(done, now.tally, now.success_per_try);
    const std::uint64_t wanted = goal + now.tally.lost;
    const std::uint64_t allowed = std::min(wanted, now.limits.max_queries.value_or(wanted));
    const std::uint64_t end = std::min(allowed + now.tally.skipped, now.first_forbidden_query);
    if (end > now.tally.query_end) {
      next.order = {Phase::query, end,
                    largest_query_job(forecast, end - now.tally.query_end, static_cast<double>(now.threads))};
      return;
    }
    next.stop = why_queries_ended(forecast, now);
  }
  next.stage = Decision::Stage::ready_to_search;
}

void decide_search(Decision& next, const Situation& now) {
  next.stage = Decision::Stage::finished;
  const Forecast& forecast = next.plan.forecast();
  if (now.open_targets == 0) {
    next.stop = {};
    return;
  }
  if (!forecast.searches()) return;
  const double success = next.success_per_try = now.success_per_try();
  if (success <= 0) return;

  const auto open = static_cast<double>(now.open_targets);
  const auto threads = static_cast<double>(now.threads);
  const double seconds_each = next.plan.search_try_seconds() / threads / success;
  if (!is_search_feasible(seconds_each, open, now.limits)) {
    next.stop = {.cause = StopCause::search_too_long,
                 .queries_ended_by = next.stop.cause,
                 .queries = next.stop.queries,
                 .tries = open / success,
                 .seconds = open * seconds_each,
                 .unwatched_bits = next.stop.unwatched_bits};
    return;
  }
  const double possible = std::min(forecast.most_tries, static_cast<double>(most_numbers));
  const double allowed = now.limits.max_trials ? static_cast<double>(*now.limits.max_trials) / open : possible;
  const double largest_job = std::clamp(0.1 / threads / success, open > 1 ? 512.0 : 4096.0, 0x1p31);
  next.stage = Decision::Stage::searching;
  next.stop = {};
  next.order = {Phase::search, static_cast<std::uint64_t>(std::min(possible, allowed)),
                static_cast<std::uint64_t>(largest_job)};
}

}  // namespace

Decision decide_next(Decision last, const Situation& now) {
  Decision next = std::move(last);
  next.order.reset();
  if (next.stage == Decision::Stage::querying) {
    decide_queries(next, now);
  } else if (next.stage == Decision::Stage::ready_to_search) {
    decide_search(next, now);
  } else if (next.stage == Decision::Stage::searching) {
    next.stage = Decision::Stage::finished;
    if (now.open_targets > 0) next.stop = {.cause = StopCause::tries_spent};
  }
  return next;
}

bool is_carried_out(const Decision& decision, const Situation& now) {
  const Order& order = decision.order.value();
  if (order.phase == Phase::search) return now.open_targets == 0 || now.tally.search_end >= order.end;
  return now.tally.query_end >= order.end || has_all_it_needs(decision.plan.forecast(), now) || has_been_refused(now);
}

bool is_search_feasible(double seconds_each, double targets, const Limits& limits) {
  // With a limit on time, a chance of one in a thousand is still taken.
  return limits.max_seconds ? seconds_each <= 1000 * *limits.max_seconds
                            : targets * seconds_each <= longest_unasked_seconds;
}

}  // namespace forsmith
