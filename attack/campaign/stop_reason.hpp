#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/bytes.hpp"
#include "support/stored_json.hpp"

namespace forsmith {

/// Why a campaign ended without all its forgeries. Each cause names the fields of `StopReason` that go with it.
enum class StopCause : std::uint8_t {
  none,
  /// `seconds` is the limit.
  time_limit,
  /// `queries` is the limit.
  query_limit,
  budget_spent,
  /// A vulnerable signer would have fallen to fewer queries than were made.
  signer_resists,
  /// More queries would not fit in memory, or would not shorten the search.
  queries_do_not_help,
  /// The search would take `tries` and `seconds`, and `queries_ended_by` says why it cannot be shortened.
  search_too_long,
  tries_spent,
  /// The oracle has itself signed `message`.
  already_signed,
  /// The verifier rejected `rejected` of `candidates`.
  candidates_rejected,
  /// Only a prediction gives this: the scheme or the way it is signed defeats the attack.
  attack_is_futile,
  /// Only a prediction gives this: the run would take `seconds`, which is too long to begin without a limit.
  run_too_long,
  /// Every signature of the capture has been used.
  capture_spent,
};

struct StopReason {
  StopCause cause = StopCause::none;
  StopCause queries_ended_by = StopCause::none;
  double queries = 0;
  double tries = 0;
  double seconds = 0;
  std::uint64_t rejected = 0;
  std::uint64_t candidates = 0;
  Bytes message{};
  /// With `capture_spent`, as either cause: memory let the attack watch only one instance in 2^unwatched_bits.
  unsigned unwatched_bits = 0;

  explicit operator bool() const { return cause != StopCause::none; }
};

[[nodiscard]] std::string_view stop_cause_name(StopCause cause);

/// The reason as a clause of English that names settings in backquotes, as errors do. Empty if there is no cause.
[[nodiscard]] std::string describe_stop(const StopReason& reason);

/// Null if there is no cause. Fields that do not go with the cause are left out.
[[nodiscard]] Json stop_reason_json(const StopReason& reason);
[[nodiscard]] StopReason read_stop_reason(const Json& json);

}  // namespace forsmith
