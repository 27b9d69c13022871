#include <algorithm>

#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"

namespace forsmith::report {

unsigned tallest_forgeable(const Calibration& calibration, double cores, double seconds) {
  unsigned low = 0;
  for (unsigned high = full_height + 1; high - low > 1;) {
    const unsigned middle = (low + high) / 2;
    (calibration.seconds(forecast_at_height(calibration.set, middle).hashes(), cores) <= seconds ? low : high) = middle;
  }
  return low;
}

std::optional<Section> margin_section(const Results& results, double cores) {
  using enum Basis;
  const std::vector<Calibration> calibrations = results.calibrations();
  if (calibrations.empty()) return std::nullopt;
  Table margins{"margins",
                "The paper's margin, for a given time and machine.",
                {"set",
                 "cores",
                 "time",
                 {"tallest h", extrapolated},
                 {"margin", extrapolated},
                 {"queries", computed},
                 {"a real signer", extrapolated}}};
  Table costs{"tall-trees",
              "What the cheapest attack would take on the paper's two hypertrees.",
              {"set",
               "h",
               {"queries", computed},
               {"this machine", extrapolated},
               {"the larger machine", extrapolated},
               {"a real signer", extrapolated}}};
  for (const Calibration& calibration : calibrations) {
    const auto signer_time = [&](const Forecast& forecast) {
      return time_cell(calibration.seconds(forecast.queries * forecast.signature_cost * forecast.try_hashes, 1));
    };
    for (const double machine : {calibration.threads, cores}) {
      for (const auto& [label, seconds] :
           {std::pair{"an hour", 3600.0}, {"120 hours", paper_record_seconds}, {"a year", 365.25 * 86'400}}) {
        const unsigned h = tallest_forgeable(calibration, machine, seconds);
        const Forecast forecast = forecast_at_height(calibration.set, std::max(h, 1U));
        margins.rows.push_back({calibration.set, count_cell(machine), Cell(label, seconds), count_cell(h),
                                fixed_cell(100 - 100.0 * h / full_height, 0, "%"), count_cell(forecast.queries),
                                signer_time(forecast)});
      }
    }
    for (const unsigned h : {33U, full_height}) {
      const Forecast forecast = forecast_at_height(calibration.set, h);
      costs.rows.push_back({calibration.set, count_cell(h), count_cell(forecast.queries),
                            time_cell(calibration.seconds(forecast.hashes(), calibration.threads)),
                            time_cell(calibration.seconds(forecast.hashes(), cores)), signer_time(forecast)});
    }
  }
  Section section = prose_section("margin", {{"cores", count_cell(cores).text}});
  section.tables = {margins, costs};
  return section;
}

}  // namespace forsmith::report
