#include "attack/campaign/definition.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "attack/registry.hpp"
#include "schemes/hashes/row_hash.hpp"
#include "schemes/hashes/shake.hpp"

namespace forsmith {

Json to_json_object(const Definition& definition) {
  std::vector<std::string> targets;
  for (const Bytes& target : definition.targets) targets.push_back(to_hex(target));
  std::vector<std::string> oracles;
  for (const oracle::Endpoint& replica : definition.oracle.replicas) oracles.push_back(replica.text());
  Json json = {{"format", definition.short_rows ? campaign_format : 1},
               {"scheme", definition.scheme},
               {"attack", definition.attack},
               {"public_key", to_hex(definition.oracle.public_key)},
               {"seed", to_hex(definition.seed)},
               {"oracles", oracles},
               {"hedged", definition.oracle.hedged},
               {"whole_signatures", definition.oracle.whole_signatures},
               {"label", to_hex(definition.oracle.label)},
               {"watched_bits", definition.watched_bits},
               {"targets", targets}};
  if (definition.short_rows) json["short_rows"] = true;
  if (!definition.oracle.repeats) json["repeats"] = false;
  if (definition.flaw) json["flaw"] = definition.flaw->name();
  if (const std::optional<CaptureTerms>& capture = definition.oracle.capture) {
    json["capture"] = {{"signatures", capture->signatures}, {"fingerprint", to_hex(capture->fingerprint)}};
    if (capture->bits && std::isfinite(*capture->bits)) json["capture"]["bits"] = *capture->bits;
  }
  return json;
}

Definition parse_definition(std::string_view text, std::string_view place) {
  const Json json = parse_stored_json(text, place, campaign_format, {});
  return reading_stored(place, [&] {
    const auto bytes = [](const Json& hex) { return from_hex(hex.get<std::string>()); };
    Definition definition{.scheme = json.at("scheme"),
                          .attack = json.at("attack"),
                          .seed = bytes(json.at("seed")),
                          .oracle = {.public_key = bytes(json.at("public_key")),
                                     .hedged = json.at("hedged"),
                                     .whole_signatures = json.at("whole_signatures"),
                                     .label = bytes(json.at("label")),
                                     .repeats = json.value("repeats", true)},
                          .watched_bits = json.at("watched_bits"),
                          .short_rows = json.value("short_rows", false)};
    for (const Json& target : json.at("targets")) definition.targets.push_back(bytes(target));
    for (const Json& replica : json.at("oracles")) {
      definition.oracle.replicas.push_back(oracle::parse_endpoint(replica.get<std::string>()));
    }
    if (json.contains("flaw")) definition.flaw = parse_flaw(json.at("flaw").get<std::string>());
    if (json.contains("capture")) {
      const Json& stored = json.at("capture");
      CaptureTerms& capture =
          definition.oracle.capture.emplace(CaptureTerms{stored.at("signatures"), bytes(stored.at("fingerprint"))});
      if (stored.contains("bits")) capture.bits = stored.at("bits").get<double>();
    }
    if (definition.targets.empty() || definition.watched_bits > 32) throw InputError("a value is out of range");
    return definition;
  });
}

Definition resumed(Definition stored, const Definition& wanted, std::string_view place) {
  const auto refuse = [&](const std::string& difference) {
    throw InputError(
        fmt::format("{} holds a different campaign, {}; choose another `folder` or `campaign`", place, difference));
  };
  if (stored.scheme != wanted.scheme) refuse("on " + stored.scheme);
  if (stored.attack != wanted.attack) refuse("with the attack " + stored.attack);
  if (!wanted.oracle.public_key.empty() && stored.oracle.public_key != wanted.oracle.public_key)
    refuse("on another key");
  const auto capture_of = [](const Definition& one) { return one.oracle.capture.value_or(CaptureTerms()).fingerprint; };
  if (capture_of(stored) != capture_of(wanted))
    refuse(stored.oracle.capture ? "on a capture that this run was not given" : "on an oracle");
  if (stored.flaw != wanted.flaw) refuse(stored.flaw ? "with the flaw " + stored.flaw->name() : "with no flaw");
  if (stored.oracle.hedged != wanted.oracle.hedged)
    refuse(stored.oracle.hedged ? "on a hedged oracle" : "on a deterministic oracle");
  if (stored.oracle.can_ask_again() && !wanted.oracle.repeats) refuse("on an oracle that repeats its signatures");

  const std::set<Bytes> known(stored.targets.begin(), stored.targets.end());
  if (find_attack(stored.attack).fixes_targets && known != std::set(wanted.targets.begin(), wanted.targets.end())) {
    refuse(fmt::format("with other targets ({} fixes them at its start)", stored.attack));
  }
  for (const Bytes& target : wanted.targets) {
    if (!known.contains(target)) stored.targets.push_back(target);
  }
  if (stored.targets.size() > most_targets) {
    throw InputError(
        fmt::format("{} would have {} targets, but the limit is {}", place, stored.targets.size(), most_targets));
  }
  stored.oracle.replicas = wanted.oracle.replicas;
  stored.oracle.whole_signatures = wanted.oracle.whole_signatures;
  return stored;
}

std::vector<Bytes> made_up_targets(std::size_t count) {
  std::vector<Bytes> targets;
  for (std::size_t number = 1; number <= count; ++number)
    targets.push_back(to_bytes(fmt::format("forgery {}", number)));
  return targets;
}

Bytes forger_seed(ByteView campaign_seed) {
  return RowHash(shake256()).digest({as_bytes("forsmith forger"), campaign_seed}, 32);
}

}  // namespace forsmith
