#pragma once

#include "experiments/report/report.hpp"
#include "internal/experiments/report/keys/sections.hpp"
#include "internal/experiments/report/sections.hpp"

namespace forsmith::report {

[[nodiscard]] inline Section verdict_section(const Results& results, const ReportOptions& options) {
  const std::vector<Key> keys = keys_of(options);
  Section section = verdict_section(keys, options);
  section.tables.push_back(uncapped_section(keys, results).tables.front());
  return section;
}
[[nodiscard]] inline Section decay_section(const ReportOptions& options) { return decay_section(keys_of(options)); }

}  // namespace forsmith::report
