#include <algorithm>

#include "experiments/report/keys/sections.hpp"
#include "experiments/report/templates.hpp"

namespace forsmith::report {
namespace {

std::vector<Cell> cheapest_attack_row(const Key& key, const Calibration* calibration) {
  const Estimate& figures = key.figures;
  if (std::ranges::none_of(figures.attacks, [](const AttackEstimate& attack) { return attack.hashes.has_value(); }))
    return {key.name, "none is priced", "", "", ""};
  const AttackEstimate& cheapest = figures.cheapest_campaign();
  return {key.name, cheapest.name, count_cell(cheapest.queries.value_or(0)), count_cell(cheapest.hashes.value()),
          calibration == nullptr ? Cell("not measured")
                                 : time_cell(calibration->seconds(cheapest.hashes.value(), calibration->threads))};
}

}  // namespace

Section uncapped_section(std::span<const Key> keys, const Results& results) {
  using enum Basis;
  Section section = prose_section("uncapped");
  Table table{"cheapest-attack",
              prose("cheapest-attack"),
              {"scheme", "attack", {"queries", computed}, {"hashes", computed}, {"on this machine", extrapolated}}};
  const std::vector<Calibration> calibrations = results.calibrations();
  for (const Key& key : keys) {
    auto calibration = std::ranges::find(calibrations, set_name_of(key.name), &Calibration::set);
    if (calibration == calibrations.end()) calibration = calibrations.begin();
    table.rows.push_back(cheapest_attack_row(key, calibrations.empty() ? nullptr : &*calibration));
  }
  section.tables = {table};
  return section;
}

}  // namespace forsmith::report
