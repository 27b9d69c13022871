#include "cli/frame/findings_output.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/frame/output.hpp"
#include "cli/frame/usage_options.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

Json evidence_json(const Evidence& evidence) {
  Json records = Json::array();
  for (const Origin& origin : evidence.records)
    records.push_back({{"file", origin.file.string()}, {"line", origin.line}});
  return {{"text", evidence.text}, {"records", records}};
}

std::string evidence_text(const Evidence& evidence) {
  std::vector<std::string> places;
  const std::filesystem::path* file = nullptr;
  for (const Origin& origin : evidence.records) {
    if (origin.file.empty()) {
      places.push_back(fmt::format("signature {}", origin.line));
    } else {
      places.push_back(file != nullptr && *file == origin.file ? fmt::format("line {}", origin.line) : origin.text());
    }
    file = &origin.file;
  }
  return places.empty() ? evidence.text : fmt::format("{}: {}", join(places, " and "), evidence.text);
}

}  // namespace

void findings_json(const SignerFindings& tests, Json& into) {
  into["findings"] = Json::array();
  for (const Finding& finding : tests.findings) {
    const FindingWords words = words_for(finding.kind);
    Json evidence = Json::array();
    for (const Evidence& one : finding.evidence) evidence.push_back(evidence_json(one));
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

std::string finding_text(const Finding& finding) {
  const FindingWords words = words_for(finding.kind);
  std::string text = fmt::format("FINDING {}\n  {}\n", words.name, finding.summary);
  for (const Evidence& evidence : finding.evidence) text += fmt::format("  - {}\n", evidence_text(evidence));
  if (!std::isnan(finding.bits)) {
    text += fmt::format("  leaves: {} bits, {}\n", bits_text(finding.bits),
                        finding.attack.empty() ? "as a lower bound" : "against " + finding.attack);
  }
  return text + fmt::format("  likely cause: {}\n  mend: {}\n", words.likely_cause, words.mend);
}

std::string findings_text(const SignerFindings& tests) {
  std::string text;
  for (const Finding& finding : tests.findings) text += '\n' + finding_text(finding);
  Table gaps;
  for (const auto& [kind, reason] : tests.not_tested)
    gaps.add({"not tested", fmt::format("{}: {}", words_for(kind).name, reason)});
  for (const std::string& sentence : tests.sampled) gaps.add({"partly tested", sentence});
  return tests.not_tested.empty() && tests.sampled.empty() ? text : text + '\n' + gaps.text();
}

}  // namespace forsmith::cli
