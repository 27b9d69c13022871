#include "attack/campaign/query_plan.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "support/parallel.hpp"

namespace forsmith {

double thread_crowding() {
  return std::max(1.0, 1.0 * thread_count() / std::max(1U, std::thread::hardware_concurrency()));
}

QueryPlan::QueryPlan(std::shared_ptr<const CostModel> model, double try_seconds, double crowding, DeviceGain gain)
    : model_(std::move(model)),
      try_seconds_(try_seconds),
      crowding_(crowding),
      search_gain_(gain.tries),
      forecast_(model_->forecast(gain.dearness())) {}

std::uint64_t QueryPlan::next_goal(std::uint64_t done, const Tally& tally,
                                   const std::function<double()>& success_per_try) {
  const auto queries = static_cast<double>(done);
  const auto goal = [&](double count) {
    return std::max(
        done, static_cast<std::uint64_t>(std::min({count, forecast_.most_queries, static_cast<double>(most_numbers)})));
  };
  if (!forecast_.searches() || forecast_.most_queries == 0) return goal(forecast_.most_queries);

  const double earlier_dearness = forecast_.dearness;
  learn_query_cost(tally);
  double checkpoint = checkpoint_after(0);
  while (checkpoint < queries) checkpoint = checkpoint_after(checkpoint);
  if (checkpoint > queries && forecast_.dearness == earlier_dearness) return goal(checkpoint);
  if (!model_->worth_querying(forecast_, queries, success_per_try())) return done;
  return goal(checkpoint > queries ? checkpoint : checkpoint_after(checkpoint));
}

void QueryPlan::learn_query_cost(const Tally& tally) {
  // The total cost is flat near its least, so a small error is not worth making runs unrepeatable for.
  constexpr double tolerated = 4;
  const bool has_device = search_gain_ != 1;
  // A driver compiles during the first queries, and may do so again for the first long launch.
  if (has_device && untimed_queries_ == 0) {
    untimed_queries_ = tally.queries;
    untimed_seconds_ = tally.query_seconds;
  }
  const double least_seconds = has_device ? 30 : 2;
  const double seconds = tally.query_seconds - untimed_seconds_;
  if (seconds < least_seconds || tally.queries <= untimed_queries_) return;
  const double measured = seconds / static_cast<double>(tally.queries - untimed_queries_) /
                          (forecast_.query_cost * search_try_seconds() * crowding_);
  if (measured < tolerated * forecast_.dearness && measured > forecast_.dearness / tolerated) return;
  forecast_ = model_->forecast(std::exp2(std::round(std::log2(measured))));
}

double QueryPlan::checkpoint_after(double checkpoint) const {
  // Four long strides cover the queries that nearly every key needs. Short steps follow them.
  const double early = std::floor(0.95 * forecast_.queries_low);
  for (const double stride : {early / 4, early / 2, 0.75 * early, early}) {
    if (std::floor(stride) > checkpoint) return std::floor(stride);
  }
  return checkpoint +
         std::ceil(std::max({1.0, 0.02 * checkpoint, (forecast_.queries_high - forecast_.queries_low) / 32}));
}

}  // namespace forsmith
