#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "attack/campaign/query_plan.hpp"
#include "attack/campaign/request.hpp"
#include "attack/campaign/store/store.hpp"

namespace forsmith {

/// What the leader sees of a campaign when it decides.
struct Situation {
  Tally tally{};
  /// The targets that have neither a forgery nor a candidate.
  std::size_t open_targets = 1;
  bool has_forgeries = false;
  /// The first job of this run. A refusal by the oracle in an earlier run may have been lifted since.
  std::uint64_t first_job = 1;
  /// The first query that would ask for a target, and so spoil its forgery.
  std::uint64_t first_forbidden_query = most_numbers;
  /// Of the leader and all workers.
  std::uint64_t threads = 1;
  Limits limits{};
  /// The chance of one try on one target. It is a function because finding it takes a pass over all that the attack
  /// holds, and most decisions do not need it.
  std::function<double()> success_per_try{};
  /// How many signatures there are, if the source is a capture.
  std::optional<std::uint64_t> captured{};
};

/// What the leader has decided so far in a run. The first has only a plan.
struct Decision {
  enum class Stage : std::uint8_t { querying, ready_to_search, searching, finished };

  QueryPlan plan;
  Stage stage = Stage::querying;
  /// Without an order, the campaign pauses until every job that was handed out is done.
  std::optional<Order> order{};
  /// Why the queries or the search ended short of their aim. It counts only if a target is left without a forgery.
  StopReason stop{};
  /// As it stood when the search was ordered.
  double success_per_try = 0;
};

/// The decision that follows `last`, once that is carried out. It reads no clock and talks to no server.
[[nodiscard]] Decision decide_next(Decision last, const Situation& now);

/// Whether the order of a decision, which must have one, has done all it can.
[[nodiscard]] bool is_carried_out(const Decision& decision, const Situation& now);

/// Whether a search is worth beginning, given the predicted time for each of its targets.
[[nodiscard]] bool is_search_feasible(double seconds_each, double targets, const Limits& limits);

}  // namespace forsmith
