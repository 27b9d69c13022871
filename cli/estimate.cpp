#include "analysis/estimate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "analysis/estimate_json.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/report_table.hpp"
#include "cli/frame/usage_options.hpp"
#include "experiments/report/render.hpp"
#include "schemes/catalogue.hpp"
#include "support/errors.hpp"
#include "support/quantity.hpp"

namespace forsmith::cli {
namespace {

std::string retirement_text(const Estimate& result) {
  if (std::isinf(result.signatures_until_below)) return "never";
  if (result.signatures_until_below <= 1) return "from the start";
  return fmt::format("at 2^{:.2f} signatures{}", std::log2(result.signatures_until_below),
                     result.lifetime ? ", after " + format_seconds(result.lifetime->seconds_until_below) : "");
}

std::string claim_text(const Estimate& result) {
  const DesignersClaim& claim = result.claim;
  return fmt::format("{} bits{}{} ({}; quoted)", claim.bits.value_or(0),
                     result.shape ? fmt::format(" for 2^{:.0f} signatures", std::log2(claim.signatures)) : "",
                     claim.nist_category ? fmt::format(", NIST category {}", *claim.nist_category) : "", claim.source);
}

Table summary_table(const Estimate& result) {
  Table table;
  table.add({"scheme", result.scheme});
  const std::string count = format_count(result.signatures);
  const std::string power = fmt::format("2^{:.2f}", std::log2(result.signatures));
  table.add({"signatures", count.starts_with("2^") ? power : fmt::format("{} ({})", count, power)});
  table.add({"security", fmt::format("{} bits, set by {}: the least of the bounds below",
                                     bits_text(result.security_bits), result.limited_by)});
  table.add({"quantum", fmt::format("{} bits: the least of their quantum figures", bits_text(result.quantum_bits()))});
  if (result.claim.bits) table.add({"designers' claim", claim_text(result)});
  if (!result.subset_scope.empty()) {
    table.add({"subset bound", fmt::format("{} bits, if digests are uniform; {}", bits_text(*result.subset_bits),
                                           result.subset_scope)});
  }
  table.add({fmt::format("below {} bits", result.level), retirement_text(result)});
  if (result.lifetime && result.shape) {
    table.add({"life expectancy",
               fmt::format("{}, if a key lasts 2^h signatures as ePrint 2021/1298 takes it; {} bits are left by then",
                           format_seconds(*result.lifetime->life_expectancy_seconds),
                           bits_text(result.lifetime->bits_at_life_expectancy))});
  }
  table.add(
      {"sizes", fmt::format("{} bytes a signature, {} a public key", result.sizes.signature, result.sizes.public_key)});
  return table;
}

Table operations_table(const HashCounts& hashes, const std::optional<PrimitiveCounts>& calls) {
  std::vector<std::string> header = {"operation", "hashes"};
  if (calls) header.push_back(calls->unit);
  Table table(header);
  for (const EstimatedOperation& operation : estimated_operations) {
    if (operation.count == &HashCounts::sign_p999 && hashes.sign_p999 <= hashes.sign) continue;
    std::vector<std::string> row = {std::string(operation.label), format_count(hashes.*operation.count)};
    if (calls) row.push_back(format_count((*calls).*operation.count));
    table.add(row);
  }
  return table;
}

std::string estimate_text(const Estimate& result) {
  Table bounds({"bound", "bits", "quantum", "assumes that [source]"});
  for (const BoundEstimate& bound : result.bounds) {
    bounds.add({bound.name, bits_text(bound.bits), bits_text(bound.quantum_bits),
                bound.source.empty() ? bound.assumption : fmt::format("{} [{}]", bound.assumption, bound.source)});
  }
  std::string text = summary_table(result).text() + '\n' + bounds.text();
  Table crossings({"falls below", "at signatures"});
  for (const Crossing& crossing : result.crossings) {
    crossings.add({fmt::format("{} bits", crossing.bits),
                   crossing.security > 0 ? fmt::format("2^{:.2f}", crossing.security) : "from the start"});
  }
  if (!result.crossings.empty()) text += '\n' + crossings.text();
  if (result.hashes) text += '\n' + operations_table(*result.hashes, result.calls).text();

  const auto power = [](double log2_count) {
    return log2_count < 13 ? format_count(std::round(std::exp2(log2_count))) : fmt::format("2^{:.1f}", log2_count);
  };
  Table attacks({"attack", "queries", "work in hashes"});
  for (const AttackEstimate& attack : result.attacks) {
    if (attack.log2_hashes)
      attacks.add({attack.name, power(std::log2(attack.queries.value_or(0))), power(*attack.log2_hashes)});
  }
  if (!result.attacks.empty())
    text += "\nIf nothing caps the signatures, a forger who asks for as many as it likes pays:\n" + attacks.text();

  Table uses({"uses of a HORST key", "log2 chance", "bits", "quantum bits"});
  for (const HorstUse& use : std::span(result.by_uses).first(std::min<std::size_t>(12, result.by_uses.size()))) {
    uses.add(
        {format_count(use.uses), fmt::format("{:.1f}", use.log2_chance), bits_text(use.bits), bits_text(use.bits / 2)});
  }
  return result.by_uses.empty() ? text : text + '\n' + uses.text();
}

/// A row for each scheme and count.
report::Table comparison_table(const std::vector<Estimate>& results, std::optional<double> required) {
  const auto bits_cell = [](double bits) { return report::Cell(bits_text(bits), bits); };
  report::Table table{
      "estimate",
      "",
      {"scheme", "signatures", "signature bytes", "security bits", "quantum bits", "limited by", "subset bits"}};
  if (required) table.columns.emplace_back("requirement");
  for (const Estimate& result : results) {
    auto& row = table.rows.emplace_back(std::vector<report::Cell>{
        result.scheme, report::count_cell(result.signatures),
        report::count_cell(static_cast<double>(result.sizes.signature)), bits_cell(result.security_bits),
        bits_cell(result.quantum_bits()), result.limited_by,
        result.subset_scope.empty() ? report::Cell("") : bits_cell(result.subset_bits.value_or(0))});
    if (required) row.emplace_back(result.security_bits >= *required ? "met" : "NOT met");
  }
  return table;
}

/// One count, in which commas may group the digits, or else a list.
std::vector<double> parse_count_list(const std::string& text) {
  try {
    return {parse_large_count(text)};
  } catch (const InputError&) {
    // In `1,00,000` a comma is more likely a slip than a list.
    if (text.find(',') == std::string::npos || text.find(",0") != std::string::npos) throw;
  }
  std::vector<double> counts;
  std::istringstream list(text);
  for (std::string part; std::getline(list, part, ',');) counts.push_back(parse_large_count(part));
  return counts;
}

class EstimateCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.repeated("SCHEME", specs_, "NAME[:key=value,...]; give several to compare them").required();
    Option& counts = options.add("--signatures N", counts_, parse_count_list,
                                 "How many one signer issues, such as 2^32, or a list such as 2^20,2^30");
    counts.store = [this](const std::string& text) {
      std::ranges::copy(parse_count_list(text), std::back_inserter(counts_));
    };
    counts.excludes("--lifetime").is_repeatable = true;
    declare_usage_but_count(options, usage_);
    options.add("--require BITS", required_, parse_bits, "Exit 1 unless the key keeps this many bits");
    options.flag("--deterministic", deterministic_, "The signer never hedges, which rules out the attack 'repeat'");
    options
        .add("--prehash NAME", signer_.prehash, Prehash::parse, "Messages are hashed with this function before signing")
        .suggests(Prehash::names());
    options.add("--flaw NAME", signer_.flaw, parse_flaw, "Price a signer that has this flaw").suggests(flaw_names());
    options.add("--format NAME", format_, report::parse_table_format, "Print one table as csv, markdown or latex")
        .suggests({"csv", "markdown", "latex"});
  }

  Exit run(const Invocation& invocation) override {
    if (format_ && invocation.json) throw InputError("give --format or --json, not both");
    const std::vector<Estimate> results = estimates(invocation);
    const auto meets = [&](const Estimate& result) { return result.security_bits >= required_.value_or(0); };
    const bool is_met = std::ranges::all_of(results, meets);
    Json objects = Json::array();
    std::set<std::string> warned;
    for (const Estimate& result : results) {
      objects.push_back(to_json_object(result, required_));
      if (!warned.insert(result.scheme).second) continue;
      for (const std::string& caveat : result.caveats)
        print_warning(specs_.size() == 1 ? caveat : fmt::format("{}: {}", result.scheme, caveat));
    }

    const report::Table table = comparison_table(results, required_);
    Json json = results.size() == 1 ? objects.front() : Json{{"estimates", objects}};
    std::string text = results.size() == 1 ? estimate_text(results.front()) : aligned_text(table);
    if (required_) {
      json["requirement_met"] = is_met;
      text += fmt::format("\nThe requirement of {} bits is {}.\n", *required_, is_met ? "met" : "NOT met");
    }
    invocation.print(json, format_ ? report::render_table(table, *format_) : text);
    return is_met ? Exit::yes : Exit::no;
  }

 private:
  std::vector<Estimate> estimates(const Invocation& invocation) {
    signer_.may_hedge = !deterministic_;
    std::vector<Estimate> results;
    for (const std::string& spec : specs_) {
      const auto scheme = make_scheme(spec, invocation.backend);
      if (counts_.empty()) results.push_back(estimate(*scheme, usage_, required_, signer_));
      for (const double count : counts_) {
        usage_.count = count;
        results.push_back(estimate(*scheme, usage_, required_, signer_));
      }
    }
    return results;
  }

  std::vector<std::string> specs_;
  std::vector<double> counts_;
  Usage usage_;
  SignerTraits signer_;
  std::optional<double> required_;
  std::optional<report::TableFormat> format_;
  bool deterministic_ = false;
};

const Registration<EstimateCommand> estimate_command({
    .name = "estimate",
    .summary = "Compute the security that a key has left after so many signatures",
    .example = "forsmith estimate slh-dsa-sha2-128f:h=33,d=11 --rate 50/s --lifetime 1y --require 128",
});

}  // namespace
}  // namespace forsmith::cli
