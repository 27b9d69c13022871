#include "attack/campaign/result.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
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

}  // namespace

std::string_view status_name(Status status) { return status_names.at(static_cast<std::size_t>(status)); }

void CampaignResult::end_as(Status ending) {
  status = ending;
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

Json to_json_object(const CampaignResult& result) {
  Json json = {{"format", result_format}, {"status", status_name(result.status)}};
  for_each_plain_field(result, [&](const char* name, const auto& value) { json[name] = value; });
  json["public_key"] = to_hex(result.public_key);
  json["forgeries"] = Json::array();
  for (const Forgery& forgery : result.forgeries) {
    json["forgeries"].push_back({{"message", to_hex(forgery.message)}, {"signature", to_hex(forgery.signature)}});
  }
  return json;
}

CampaignResult parse_result(std::string_view text, std::string_view place) {
  const Json json = parse_stored_json(text, place, result_format, {});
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
    for (const Json& forgery : json.at("forgeries")) {
      result.forgeries.push_back(
          {from_hex(forgery.at("message").get<std::string>()), from_hex(forgery.at("signature").get<std::string>())});
    }
    return result;
  });
}

}  // namespace forsmith
