#include <fmt/format.h>

#include <cmath>

#include "experiments/report/keys/sections.hpp"
#include "experiments/report/templates.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

Cell retirement_cell(const Key& key) {
  const double cap = key.verdict.signature_cap;
  if (std::isinf(cap)) return "never";
  if (cap == 0) return {"at once", 0};
  const std::optional<Lifetime>& lifetime = key.figures.lifetime;
  const std::string when = lifetime ? fmt::format(" ({})", format_seconds(lifetime->seconds_until_below)) : "";
  return {fmt::format("after {} signatures{}", cap_cell(cap).text, when), cap};
}

/// The cap, as a multiple of the planned use.
Cell headroom_cell(const KeyVerdict& verdict) {
  const double times = verdict.signature_cap / verdict.signatures;
  if (verdict.outcome != KeyOutcome::holds) return {"none", 0};
  if (std::isinf(times)) return "unlimited";
  return {(times < 100 ? bits_cell(times).text : cap_cell(std::floor(times)).text) + " times", times};
}

std::string usage_text(const Usage& usage) {
  const std::string signers =
      usage.signers > 1 ? fmt::format(" by each of {} signers", format_count(usage.signers)) : "";
  if (usage.count) return fmt::format("{} signatures{}", format_count(*usage.count), signers);
  return fmt::format("{}{} for {}", format_rate(*usage.rate), signers, format_seconds(*usage.lifetime_seconds));
}

std::string_view verdict_block(const KeyVerdict& verdict) {
  if (verdict.outcome == KeyOutcome::flawed) return "key-flawed";
  if (verdict.outcome == KeyOutcome::holds) return std::isinf(verdict.signature_cap) ? "key-holds" : "key-holds-capped";
  const bool cap_would_help = verdict.signature_cap > 0 && verdict.signature_cap < verdict.signatures;
  return cap_would_help ? "key-falls" : "key-falls-anyway";
}

}  // namespace

Cell cap_cell(double signatures) {
  if (std::isinf(signatures)) return "none needed";
  if (signatures < 1e12) return count_cell(signatures);
  return {"2^" + bits_cell(std::log2(signatures)).text, signatures};
}

Section verdict_section(std::span<const Key> keys, const ReportOptions& options) {
  using enum Basis;
  Section section = prose_section("verdict", {{"usage", usage_text(options.usage)},
                                              {"log2", fmt::format("{:.2f}", std::log2(options.usage.signatures()))}});
  if (!options.assumed.empty())
    section.paragraphs.front() += fmt::format(" By default, {}.", join(options.assumed, ", and "));
  Table table{"verdict",
              prose("verdict-table"),
              {"scheme",
               "verdict",
               "bits needed",
               {"bits left", computed},
               {"headroom", computed},
               {"retire the key", computed},
               "signer",
               {"bytes", computed},
               {"a better set", computed}}};
  for (const Key& key : keys) {
    const KeyVerdict& verdict = key.verdict;
    const Cell level(fmt::format("{}", verdict.required_bits), verdict.required_bits);
    section.paragraphs.push_back(prose(verdict_block(verdict), {{"scheme", key.name},
                                                                {"bits", bits_cell(verdict.bits).text},
                                                                {"level", level.text},
                                                                {"bound", verdict.limited_by},
                                                                {"cap", cap_cell(verdict.signature_cap).text},
                                                                {"headroom", headroom_cell(verdict).text},
                                                                {"retire", retirement_cell(key).text}}));
    const char* const tested = verdict.signer_was_tested ? "no flaw found" : "not tested";
    const bool is_flawed = verdict.outcome == KeyOutcome::flawed;
    const std::optional<FoundSet> better = better_set(key);
    table.rows.push_back(
        {key.name, std::string(outcome_name(verdict.outcome)), level, bits_cell(verdict.bits), headroom_cell(verdict),
         is_flawed ? Cell("at once", 0) : retirement_cell(key), is_flawed ? "flawed" : tested,
         count_cell(static_cast<double>(key.figures.sizes.signature)),
         better ? fmt::format("{} ({} bytes)", short_name(better->set.name()), better->set.signature_bytes())
                : "none found"});
  }
  for (const Key& key : keys) {
    const DesignersClaim& claim = key.figures.claim;
    if (claim.status >= SetStatus::draft && claim.signatures < key.verdict.signature_cap)
      section.paragraphs.push_back(prose(
          "published-cap", {{"scheme", key.name}, {"source", claim.source}, {"cap", cap_cell(claim.signatures).text}}));
    for (const std::string& caveat : key.figures.caveats)
      section.paragraphs.push_back(fmt::format("{}: {}", key.name, caveat));
  }
  section.tables = {table};
  return section;
}

}  // namespace forsmith::report
