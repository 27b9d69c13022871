#include <fmt/format.h>

#include <algorithm>

#include "experiments/report/keys/sections.hpp"
#include "experiments/report/templates.hpp"
#include "support/quantity.hpp"

namespace forsmith::report {
namespace {

Cell predicted_cell(double centre, double low, double high) {
  return {fmt::format("{} ({} to {})", format_count(centre), format_count(low), format_count(high)), centre};
}

Cell median_cell(const RelativeRuns& relative, std::uint64_t CampaignResult::* count) {
  std::vector<std::uint64_t> counts;
  for (const CampaignResult& run : relative.runs) counts.push_back(run.*count);
  std::ranges::sort(counts);
  return count_cell(static_cast<double>(counts.at(counts.size() / 2)));
}

}  // namespace

Section evidence_section(std::span<const Key> keys, const ReportOptions& options) {
  using enum Basis;
  Section section = prose_section("evidence");
  Table table{"evidence",
              prose("evidence-table"),
              {"scheme",
               "scaled down to",
               "attack",
               {"keys forged", measured},
               {"predicted queries", computed},
               {"queries", measured},
               {"predicted tries", computed},
               {"tries", measured}}};
  for (const Key& key : keys) {
    const auto relative = std::ranges::find(options.evidence, key.figures.scheme, &RelativeRuns::original);
    if (relative == options.evidence.end()) {
      table.rows.push_back({key.name, "not tested", "", "", "", "", "", ""});
      continue;
    }
    const Forecast& forecast = relative->forecast;
    const auto forged = std::ranges::count(relative->runs, Status::forged, &CampaignResult::status);
    table.rows.push_back({key.name, short_name(relative->scheme), relative->attack,
                          Cell(fmt::format("{} of {}", forged, relative->runs.size()), static_cast<double>(forged)),
                          predicted_cell(forecast.queries, forecast.queries_low, forecast.queries_high),
                          median_cell(*relative, &CampaignResult::queries_needed),
                          predicted_cell(forecast.tries, forecast.tries_low, forecast.tries_high),
                          median_cell(*relative, &CampaignResult::trials_needed)});
  }
  section.tables = {table};
  return section;
}

}  // namespace forsmith::report
