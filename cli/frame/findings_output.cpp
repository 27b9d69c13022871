#include "cli/frame/findings_output.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cli/frame/output.hpp"
#include "cli/frame/usage_options.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

std::string evidence_text(const FindingEvidence& evidence) {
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

std::string finding_text(const Finding& finding) {
  const FindingWords words = words_for(finding.kind);
  std::string text = fmt::format("FINDING {}\n  {}\n", words.name, finding.summary);
  for (const FindingEvidence& evidence : finding.evidence) text += fmt::format("  - {}\n", evidence_text(evidence));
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
