#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "attack/campaign/stop_reason.hpp"
#include "support/bytes.hpp"
#include "support/stored_json.hpp"

namespace forsmith {

enum class Status : std::uint8_t { planned, running, interrupted, exhausted, forged };

[[nodiscard]] std::string_view status_name(Status status);

/// A signature that the verifier accepts, on a message that the oracle never answered for.
struct Forgery {
  Bytes message;
  Bytes signature;
};

/// How a campaign stands. docs/formats.md explains each field. Counts and times add up over all its runs.
struct CampaignResult {
  std::string scheme;
  std::string attack;
  std::string campaign;
  Status status = Status::planned;
  /// Why it is exhausted: `stop`, in words.
  std::string reason;
  Bytes public_key;
  std::uint64_t targets = 0;
  std::uint64_t watched_bits = 0;

  std::uint64_t queries = 0;
  std::uint64_t queries_needed = 0;
  double predicted_queries = 0;
  std::uint64_t signatures_fetched = 0;
  std::uint64_t collisions = 0;
  std::uint64_t offline_trials = 0;
  std::uint64_t trials_needed = 0;
  double predicted_trials = 0;
  std::uint64_t candidates = 0;
  std::uint64_t rejected = 0;

  double seconds = 0;
  double query_seconds = 0;
  double search_seconds = 0;
  /// Extrapolated: what this library's own signer would take, on one core, to sign every query in full.
  double signer_seconds = 0;

  // These describe a running campaign.
  std::string phase;
  double rate = 0;
  double seconds_left = 0;
  std::uint64_t workers = 0;
  std::uint64_t threads = 0;

  std::vector<Forgery> forgeries;

  StopReason stop{};
  /// How many targets have a forgery, whether or not `forgeries` lists them all.
  std::uint64_t forged_targets = 0;
  /// The cost of a query that the plan assumes, divided by the modelled cost. It is 1 unless a measurement of
  /// the oracle has changed the plan.
  double query_cost_ratio = 1;
  /// The name of the flaw that the request planted in the signer, or assumed of it. Empty if it named none.
  std::string flaw{};

  /// Sets a status other than `running`. Only an exhausted campaign has a reason.
  void end_as(Status ending, const StopReason& why = {});
};

/// The same result with only the forgeries of these messages, in their order.
[[nodiscard]] CampaignResult keeping_forgeries_of(const std::vector<Bytes>& messages, CampaignResult result);

[[nodiscard]] Json to_json_object(const CampaignResult& result);
/// The same object with an empty list of forgeries.
[[nodiscard]] Json summary_json(const CampaignResult& result);
/// Writes `summary` with these forgeries in it, a piece at a time, so that no copy of them all is made. `indent` is as
/// for `Json::dump`.
void write_result_json(Json summary, const std::vector<Forgery>& forgeries, int indent,
                       const std::function<void(std::string_view)>& write);

inline constexpr std::size_t all_forgeries = ~std::size_t{0};

/// Throws EnvironmentError, naming `place`, if the text is damaged or of a newer format.
[[nodiscard]] CampaignResult parse_result(std::string_view text, std::string_view place);
/// The same from a stream. It keeps the first `most_forgeries`, and reads no further than it must.
[[nodiscard]] CampaignResult read_result(std::istream& stream, std::string_view place, std::size_t most_forgeries);

}  // namespace forsmith
