#include "analysis/audit/json.hpp"

#include <nlohmann/json.hpp>

namespace forsmith {
namespace {

nlohmann::ordered_json evidence_json(const FindingEvidence& evidence) {
  using Json = nlohmann::ordered_json;
  Json records = Json::array();
  for (const Origin& origin : evidence.records)
    records.push_back({{"file", origin.file.string()}, {"line", origin.line}});
  return {{"text", evidence.text}, {"records", records}};
}

}  // namespace

void findings_json(const SignerFindings& tests, nlohmann::ordered_json& into) {
  using Json = nlohmann::ordered_json;
  into["findings"] = Json::array();
  for (const Finding& finding : tests.findings) {
    const FindingWords words = words_for(finding.kind);
    Json evidence = Json::array();
    for (const FindingEvidence& one : finding.evidence) evidence.push_back(evidence_json(one));
    into["findings"].push_back({{"kind", words.name},
                                {"summary", finding.summary},
                                {"count", finding.count},
                                {"bits", finding.bits},
                                {"attack", finding.attack.empty() ? Json() : Json(finding.attack)},
                                {"evidence", evidence},
                                {"likely_cause", words.likely_cause},
                                {"mend", words.mend}});
  }
  into["not_tested"] = Json::array();
  for (const auto& [kind, reason] : tests.not_tested)
    into["not_tested"].push_back({{"kind", words_for(kind).name}, {"reason", reason}});
  into["sampled"] = tests.sampled;
}

nlohmann::ordered_json to_json_object(const Audit& result, std::string_view scheme,
                                      std::optional<double> required_bits) {
  using Json = nlohmann::ordered_json;
  const auto figure = [&](const auto& value) { return result.has_figure() ? Json(value) : Json(); };
  Json json = {{"scheme", scheme},
               {"signatures", result.signatures},
               {"invalid", result.invalid},
               {"duplicates", result.duplicates},
               {"repeated_r", result.repeated_r},
               {"instances_used", result.instances_used},
               {"expected_instances_used", result.expected_instances_used},
               {"most_uses", result.most_uses},
               {"subset_bits", figure(result.subset_bits)},
               {"expected_subset_bits", figure(result.expected_subset_bits)},
               {"security_bits", figure(result.security_bits)},
               {"quantum_bits", figure(result.quantum_bits)},
               {"limited_by", figure(result.limited_by)},
               {"level", result.level},
               {"signatures_left", result.signatures_left ? Json(*result.signatures_left) : Json()},
               {"warnings", result.warnings},
               {"instances", Json::array()}};
  if (result.wots_reuse_bits) json["wots_reuse_bits"] = figure(*result.wots_reuse_bits);
  for (const InstanceExposure& one : result.instances) {
    // JSON libraries hold at most 64 bits of a number, so a longer one is a string.
    const bool fits = one.number() == std::to_string(one.instance);
    json["instances"].push_back({{"instance", fits ? Json(one.instance) : Json(one.number())},
                                 {"tree", one.position.tree},
                                 {"leaf", one.position.leaf},
                                 {"uses", one.uses},
                                 {"revealed_share", one.revealed_share},
                                 {"bits", one.bits}});
  }
  findings_json(result, json);
  if (required_bits) json["requirement_met"] = result.meets(*required_bits);
  return json;
}

nlohmann::ordered_json to_json_object(const UnverifiedAudit& result) {
  nlohmann::ordered_json json = {
      {"unverified", true}, {"signatures", result.signatures}, {"invalid", result.invalid}, {"security_bits", nullptr}};
  findings_json(result, json);
  return json;
}

}  // namespace forsmith
