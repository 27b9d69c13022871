#include "analysis/estimate_json.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace forsmith {
namespace {

nlohmann::ordered_json number_or_null(const std::optional<double>& value) {
  return value ? nlohmann::ordered_json(*value) : nlohmann::ordered_json();
}

}  // namespace

nlohmann::ordered_json to_json_object(const Estimate& result, std::optional<double> required_bits) {
  using Json = nlohmann::ordered_json;
  Json json = {{"scheme", result.scheme},
               {"signatures", result.signatures},
               {"log2_signatures", std::log2(result.signatures)},
               {"subset_bits", number_or_null(result.subset_bits)},
               {"generic_bits", result.generic_bits},
               {"security_bits", result.security_bits},
               {"quantum_bits", result.quantum_bits()},
               {"limited_by", result.limited_by},
               {"level", result.level},
               {"log2_signatures_until_below_level", std::log2(result.signatures_until_below)},
               {"public_key_bytes", result.sizes.public_key},
               {"signature_bytes", result.sizes.signature},
               {"log2_signatures_at", Json::object()},
               {"log2_signatures_secure_at", Json::object()},
               {"attacks", Json::array()},
               {"bounds", Json::array()},
               {"warnings", result.caveats},
               {"set_status", set_status_name(result.claim.status)},
               {"nist_category", result.claim.nist_category ? Json(*result.claim.nist_category) : Json()},
               {"claimed_bits", number_or_null(result.claim.bits)}};
  for (const BoundEstimate& bound : result.bounds) {
    json["bounds"].push_back({{"bound", bound.name},
                              {"bits", bound.bits},
                              {"quantum_bits", bound.quantum_bits},
                              {"assumption", bound.assumption},
                              {"source", bound.source}});
  }
  for (const Crossing& crossing : result.crossings) {
    json["log2_signatures_at"][fmt::format("{}", crossing.bits)] = crossing.subset;
    json["log2_signatures_secure_at"][fmt::format("{}", crossing.bits)] = crossing.security;
  }
  for (const AttackEstimate& attack : result.attacks) {
    json["attacks"].push_back({{"attack", attack.name},
                               {"bits", attack.bits},
                               {"queries", number_or_null(attack.queries)},
                               {"tries", number_or_null(attack.tries)},
                               {"work", number_or_null(attack.hashes)},
                               {"log2_work", number_or_null(attack.log2_hashes)},
                               {"assumption", attack.assumption}});
  }
  for (const EstimatedOperation& operation : estimated_operations) {
    if (result.hashes) json[fmt::format("{}_hashes", operation.field)] = (*result.hashes).*operation.count;
    if (result.calls) json[fmt::format("{}_calls", operation.field)] = (*result.calls).*operation.count;
  }
  if (result.calls) json["call_unit"] = result.calls->unit;
  for (const HorstUse& use : result.by_uses) {
    json["by_uses"].push_back({{"uses", use.uses},
                               {"log2_probability", use.log2_chance},
                               {"bits", use.bits},
                               {"quantum_bits", use.bits / 2}});
  }
  if (result.lifetime) {
    json["seconds_until_below_level"] = result.lifetime->seconds_until_below;
    json["life_expectancy_seconds"] = number_or_null(result.lifetime->life_expectancy_seconds);
    if (result.shape) json["bits_at_life_expectancy"] = result.lifetime->bits_at_life_expectancy;
  }
  if (result.signer.prehash) json["prehash"] = result.signer.prehash->name();
  if (result.signer.flaw) json["flaw"] = result.signer.flaw->name();
  if (required_bits) json["requirement_met"] = result.security_bits >= *required_bits;
  return json;
}

}  // namespace forsmith
