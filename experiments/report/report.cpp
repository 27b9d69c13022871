#include "experiments/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "schemes/catalogue.hpp"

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

}  // namespace

ReportOptions checked(ReportOptions options) {
  constexpr std::size_t most_schemes = 100;
  constexpr double year = 365.25 * 86'400;
  if (options.schemes.size() > most_schemes)
    throw InputError(fmt::format("a report takes at most {} schemes", most_schemes));
  if (options.schemes.empty()) options.schemes = {"slh-dsa-shake-128f:h=33,d=11", "slh-dsa-shake-128f"};
  for (std::string& spec : options.schemes) spec = make_scheme(spec)->name();
  if (!options.usage.count) {
    options.usage.rate = options.usage.rate.value_or(50);
    options.usage.lifetime_seconds = options.usage.lifetime_seconds.value_or(10 * year);
  }
  static_cast<void>(options.usage.signatures());
  return options;
}

Document make_report(const Results& results, const ReportOptions& options) {
  const ReportOptions whole = checked(options);
  Document document{whole.title, {verdict_section(results, whole), decay_section(whole)}};
  for (const std::optional<Section>& section :
       {height_section(results), model_section(results), margin_section(results, whole.cores),
        mitigation_section(results), tries_section(results), speed_section(results), picnic_section(results)}) {
    if (section) document.sections.push_back(*section);
  }
  document.sections.push_back(claims_section(results));
  document.sections.push_back(method_section(results));
  if (whole.required_bits) {
    document.requirement_met = std::ranges::all_of(whole.schemes, [&](const std::string& spec) {
      return estimate(*make_scheme(spec), whole.usage, whole.required_bits).security_bits >= *whole.required_bits;
    });
  }
  return document;
}

}  // namespace forsmith::report
