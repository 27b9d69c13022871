#include "experiments/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "experiments/report/keys/sections.hpp"
#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "schemes/catalogue.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

Section method_section(const Results& results) {
  std::map<std::vector<std::string>, double> counts;
  for (const RunRecord& record : results.records()) {
    std::vector<std::string> source;
    for (const char* const field : {"experiment", "processor", "backend", "commit"})
      source.push_back(record.text(field));
    ++counts[source];
  }
  Table table{
      "sources", "The records behind this report.", {"experiment", "processor", "back end", "commit", "records"}};
  for (const auto& [source, count] : counts)
    table.rows.emplace_back(source.begin(), source.end()).push_back(count_cell(count));
  Section section = prose_section("method");
  section.tables.push_back(std::move(table));
  return section;
}

void add_paper_sections(const Results& results, const ReportOptions& options, std::vector<Section>& sections) {
  for (const std::optional<Section>& section :
       {height_section(results), model_section(results), margin_section(results, options.cores),
        mitigation_section(results), flaw_section(results), tries_section(results), speed_section(results),
        picnic_section(results)}) {
    if (section) sections.push_back(*section);
  }
  sections.push_back(claims_section(results));
  sections.push_back(method_section(results));
}

}  // namespace

ReportOptions checked(ReportOptions options) {
  constexpr std::size_t most_schemes = 100;
  constexpr double year = 365.25 * 86'400;
  if (options.schemes.size() > most_schemes)
    throw InputError(fmt::format("a report takes at most {} schemes", most_schemes));
  options.about_keys = options.about_keys.value_or(!options.schemes.empty());
  if (options.schemes.empty()) options.schemes = {"slh-dsa-shake-128f:h=33,d=11", "slh-dsa-shake-128f"};
  for (std::string& spec : options.schemes) spec = make_scheme(spec)->name();
  for (const SignerResult& result : options.signer_results) {
    if (std::ranges::count(options.schemes, result.scheme) == 0)
      throw InputError(
          fmt::format("'{}' is about {}, which is not in this report", printable(result.file), result.scheme));
  }
  if (!options.usage.count && !options.usage.rate) {
    options.usage.rate = 50;
    options.assumed.emplace_back("the key signs 50 times a second");
  }
  if (!options.usage.count && !options.usage.lifetime_seconds) {
    options.usage.lifetime_seconds = 10 * year;
    options.assumed.emplace_back("the key is used for 10 years");
  }
  static_cast<void>(options.usage.signatures());
  return options;
}

Document make_report(const Results& results, const ReportOptions& options) {
  const ReportOptions whole = checked(options);
  const std::vector<Key> keys = keys_of(whole);
  Document document{whole.title, {verdict_section(keys, whole)}};
  std::vector<Section>& sections = document.sections;
  if (whole.about_keys.value_or(false)) {
    sections.insert(sections.end(),
                    {parameters_section(keys, whole), decay_section(keys), forgery_cost_section(keys, whole),
                     uncapped_section(keys, results), signer_section(keys), evidence_section(keys, whole),
                     alternatives_section(keys), key_method_section(keys, whole)});
  } else {
    sections.insert(sections.end(), {decay_section(keys), uncapped_section(keys, results)});
  }
  if (whole.about_paper) add_paper_sections(results, whole, sections);
  for (const Key& key : keys) document.verdicts.push_back(key.verdict);
  if (whole.required_bits) {
    document.requirement_met =
        std::ranges::all_of(keys, [](const Key& key) { return key.verdict.outcome == KeyOutcome::holds; });
  }
  return document;
}

}  // namespace forsmith::report
