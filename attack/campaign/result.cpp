#include "attack/campaign/result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "support/errors.hpp"

namespace forsmith {
namespace {

constexpr unsigned result_format = 1;
constexpr std::array<std::string_view, 5> status_names = {"planned", "running", "interrupted", "exhausted", "forged"};

/// The fields that JSON holds as they are.
template <class Result, class Visit>
void for_each_plain_field(Result& result, const Visit& visit) {
  visit("scheme", result.scheme);
  visit("attack", result.attack);
  visit("campaign", result.campaign);
  visit("reason", result.reason);
  visit("targets", result.targets);
  visit("watched_bits", result.watched_bits);
  visit("queries", result.queries);
  visit("queries_needed", result.queries_needed);
  visit("predicted_queries", result.predicted_queries);
  visit("signatures_fetched", result.signatures_fetched);
  visit("collisions", result.collisions);
  visit("offline_trials", result.offline_trials);
  visit("trials_needed", result.trials_needed);
  visit("predicted_trials", result.predicted_trials);
  visit("candidates", result.candidates);
  visit("rejected", result.rejected);
  visit("seconds", result.seconds);
  visit("query_seconds", result.query_seconds);
  visit("search_seconds", result.search_seconds);
  visit("signer_seconds", result.signer_seconds);
  visit("phase", result.phase);
  visit("rate", result.rate);
  visit("seconds_left", result.seconds_left);
  visit("workers", result.workers);
  visit("threads", result.threads);
}

/// Takes a result apart while it is parsed, so that its forgeries are never all held as text.
class ResultCollector {
 public:
  /// Ends the parse early.
  struct HasEnough : std::exception {};

  explicit ResultCollector(std::size_t most_forgeries) : most_(most_forgeries) {}

  /// Returns whether the parser should keep the value.
  bool take(int depth, Json::parse_event_t event, const Json& value) {
    using Event = Json::parse_event_t;
    if (depth == 1 && event == Event::key) {
      field_ = value;
    } else if (depth == 1 && event != Event::object_start && event != Event::array_start) {
      fields[field_] = value;
    } else if (depth == 2 && event == Event::object_end && field_ == "forgeries") {
      take_forgery(value);
      return false;
    }
    return true;
  }

  Json fields = Json::object();
  std::vector<Forgery> forgeries;
  std::uint64_t listed = 0;

 private:
  void take_forgery(const Json& value) {
    if (++listed <= most_) {
      forgeries.push_back(
          {from_hex(value.at("message").get<std::string>()), from_hex(value.at("signature").get<std::string>())});
    } else if (fields.contains("format") && fields.contains("forged_targets")) {
      fields["forgeries"] = Json::array();
      throw HasEnough();
    }
  }

  std::size_t most_;
  std::string field_;
};

}  // namespace

std::string_view status_name(Status status) { return status_names.at(static_cast<std::size_t>(status)); }

void CampaignResult::end_as(Status ending, const StopReason& why) {
  status = ending;
  if (why || ending != Status::exhausted) {
    stop = ending == Status::exhausted ? why : StopReason();
    reason = describe_stop(stop);
  }
  phase.clear();
  rate = seconds_left = 0;
  workers = 0;
}

CampaignResult keeping_forgeries_of(const std::vector<Bytes>& messages, CampaignResult result) {
  std::map<Bytes, Bytes> signatures;
  for (Forgery& forgery : std::exchange(result.forgeries, {}))
    signatures[forgery.message] = std::move(forgery.signature);
  for (const Bytes& message : messages) {
    if (auto found = signatures.extract(message)) result.forgeries.push_back({message, std::move(found.mapped())});
  }
  return result;
}

Json summary_json(const CampaignResult& result) {
  Json json = {{"format", result_format}, {"status", status_name(result.status)}};
  for_each_plain_field(result, [&](const char* name, const auto& value) { json[name] = value; });
  if (!result.flaw.empty()) json["flaw"] = result.flaw;
  json["public_key"] = to_hex(result.public_key);
  json["stop"] = stop_reason_json(result.stop);
  json["query_cost_ratio"] = result.query_cost_ratio;
  json["forged_targets"] = std::max<std::uint64_t>(result.forged_targets, result.forgeries.size());
  json["forgeries"] = Json::array();
  return json;
}

Json to_json_object(const CampaignResult& result) {
  Json json = summary_json(result);
  for (const Forgery& forgery : result.forgeries) {
    json["forgeries"].push_back({{"message", to_hex(forgery.message)}, {"signature", to_hex(forgery.signature)}});
  }
  return json;
}

void write_result_json(Json summary, const std::vector<Forgery>& forgeries, int indent,
                       const std::function<void(std::string_view)>& write) {
  constexpr std::size_t piece_bytes = std::size_t{1} << 18U;
  // The list is made the last field, so that the last bracket of the text closes it.
  summary.erase("forgeries");
  summary["forgeries"] = Json::array();
  const std::string frame = summary.dump(indent, ' ', false, Json::error_handler_t::replace);
  const std::size_t list_end = frame.rfind(']');
  std::string piece = frame.substr(0, list_end);
  for (const Forgery& forgery : forgeries) {
    // Hex needs no escaping, and the JSON library would spend most of the time looking for some.
    piece += fmt::format(R"({}{}{{"message":"{}","signature":"{}"}})", &forgery == forgeries.data() ? "" : ",",
                         indent < 0 ? "" : "\n    ", to_hex(forgery.message), to_hex(forgery.signature));
    if (piece.size() >= piece_bytes) write(std::exchange(piece, {}));
  }
  write(piece + frame.substr(list_end) + '\n');
}

CampaignResult parse_result(std::string_view text, std::string_view place) {
  std::istringstream stream{std::string(text)};
  return read_result(stream, place, all_forgeries);
}

CampaignResult read_result(std::istream& stream, std::string_view place, std::size_t most_forgeries) {
  ResultCollector collected(most_forgeries);
  reading_stored(place, [&] {
    try {
      const Json rest = Json::parse(stream, [&](int depth, Json::parse_event_t event, Json& value) {
        return collected.take(depth, event, value);
      });
    } catch (const ResultCollector::HasEnough&) {  // NOLINT(bugprone-empty-catch): all that is wanted was collected
    }
  });
  const Json json = parse_stored_json(collected.fields.dump(), place, result_format, {"forgeries"});
  return reading_stored(place, [&] {
    CampaignResult result;
    // JSON writes an infinite prediction as null.
    for_each_plain_field(result, [&](const char* name, auto& value) {
      if (!json.at(name).is_null()) json.at(name).get_to(value);
    });
    const auto* const status = std::ranges::find(status_names, json.at("status").get<std::string>());
    if (status == status_names.end()) throw InputError("its status is unknown");
    result.status = static_cast<Status>(status - status_names.begin());
    result.public_key = from_hex(json.at("public_key").get<std::string>());
    // The first release wrote none of these four.
    result.flaw = json.value("flaw", "");
    result.stop = read_stop_reason(json.value("stop", Json()));
    result.query_cost_ratio = json.value("query_cost_ratio", 1.0);
    result.forged_targets = json.value("forged_targets", collected.listed);
    result.forgeries = std::move(collected.forgeries);
    return result;
  });
}

}  // namespace forsmith
