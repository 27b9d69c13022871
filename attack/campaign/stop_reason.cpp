#include "attack/campaign/stop_reason.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <nlohmann/json.hpp>

#include "support/quantity.hpp"

namespace forsmith {
namespace {

constexpr std::array<std::string_view, 13> stop_cause_names = {
    "none",           "time_limit",          "query_limit",      "budget_spent",
    "signer_resists", "queries_do_not_help", "search_too_long",  "tries_spent",
    "already_signed", "candidates_rejected", "attack_is_futile", "run_too_long",
    "capture_spent"};

/// A cause that a later version added reads as none.
StopCause stop_cause_named(const std::string& name) {
  const auto* const found = std::ranges::find(stop_cause_names, name);
  return found == stop_cause_names.end() ? StopCause::none : static_cast<StopCause>(found - stop_cause_names.begin());
}

std::string stop_clause(StopCause cause, const StopReason& reason) {
  switch (cause) {
    case StopCause::none:
      break;
    case StopCause::time_limit:
      return fmt::format("it reached `max_seconds` ({})", format_seconds(reason.seconds));
    case StopCause::query_limit:
      return fmt::format("it reached `max_queries` ({})", format_count(reason.queries));
    case StopCause::budget_spent:
      return "the oracle's budget is spent";
    case StopCause::signer_resists:
      return "it has made more queries than a vulnerable signer would need";
    case StopCause::queries_do_not_help:
      return "more queries would not fit in `memory_bytes`, or would not help";
    case StopCause::search_too_long:
      return fmt::format("the search would take {} tries, or {}", format_count(reason.tries),
                         format_seconds(reason.seconds));
    case StopCause::tries_spent:
      return "every try that is possible or allowed has been made";
    case StopCause::already_signed:
      return fmt::format("the oracle has itself signed the message {}, so that is no forgery", to_hex(reason.message));
    case StopCause::candidates_rejected:
      return fmt::format("the verifier rejected {} of {} candidates", reason.rejected, reason.candidates);
    case StopCause::attack_is_futile:
      return "this signer resists the attack";
    case StopCause::capture_spent:
      if (reason.unwatched_bits == 0) return "the capture reveals too little";
      return fmt::format(
          "`memory_bytes` let it watch only one instance in 2^{}, which multiplies the tries by that much; the capture "
          "reveals too little of those",
          reason.unwatched_bits);
    case StopCause::run_too_long:
      return fmt::format("it would take about {} here; a run of over a day needs `max_seconds` or `max_queries`",
                         format_seconds(reason.seconds));
  }
  return "";
}

}  // namespace

std::string_view stop_cause_name(StopCause cause) { return stop_cause_names.at(static_cast<std::size_t>(cause)); }

std::string describe_stop(const StopReason& reason) {
  const std::string before = stop_clause(reason.queries_ended_by, reason);
  return before + (before.empty() ? "" : ", and ") + stop_clause(reason.cause, reason);
}

Json stop_reason_json(const StopReason& reason) {
  if (!reason) return nullptr;
  Json json = {{"cause", stop_cause_name(reason.cause)}};
  if (reason.queries_ended_by != StopCause::none) json["queries_ended_by"] = stop_cause_name(reason.queries_ended_by);
  if (reason.cause == StopCause::query_limit || reason.queries > 0) json["queries"] = reason.queries;
  if (reason.tries > 0) json["tries"] = reason.tries;
  if (reason.cause == StopCause::time_limit || reason.seconds > 0) json["seconds"] = reason.seconds;
  if (reason.rejected > 0) json.update({{"rejected", reason.rejected}, {"candidates", reason.candidates}});
  if (reason.cause == StopCause::already_signed) json["message"] = to_hex(reason.message);
  if (reason.unwatched_bits > 0) json["unwatched_bits"] = reason.unwatched_bits;
  return json;
}

StopReason read_stop_reason(const Json& json) {
  if (json.is_null()) return {};
  // JSON writes an infinite figure as null.
  const auto figure = [&](const char* name) {
    const Json value = json.value(name, Json(0));
    return value.is_null() ? std::numeric_limits<double>::infinity() : value.get<double>();
  };
  return {.cause = stop_cause_named(json.at("cause")),
          .queries_ended_by = stop_cause_named(json.value("queries_ended_by", "none")),
          .queries = figure("queries"),
          .tries = figure("tries"),
          .seconds = figure("seconds"),
          .rejected = json.value("rejected", std::uint64_t{0}),
          .candidates = json.value("candidates", std::uint64_t{0}),
          .message = from_hex(json.value("message", "")),
          .unwatched_bits = json.value("unwatched_bits", 0U)};
}

}  // namespace forsmith
