#include <fmt/format.h>

#include <algorithm>

#include "experiments/report/keys/sections.hpp"
#include "experiments/report/templates.hpp"
#include "support/version.hpp"

namespace forsmith::report {

Section key_method_section(std::span<const Key> keys, const ReportOptions& options) {
  Section section = prose_section("key-method");
  Table bounds{"bounds", prose("bounds-table"), {"scheme", "bound", {"bits", Basis::computed}, "assumption", "source"}};
  for (const Key& key : keys) {
    for (const Bound& bound : key.margin.bounds()) {
      bounds.rows.push_back({key.name, bound.name + (bound.is_simulated ? " (simulated)" : ""),
                             bits_cell(bound.bits(key.figures.signatures)), bound.assumption, bound.source});
    }
  }
  Table origin{"origin", "How this report was made.", {"item", "value"}};
  origin.rows.push_back({"version", fmt::format("Forsmith {} (commit {})", version(), commit())});
  if (!options.command_line.empty()) origin.rows.push_back({"command line", options.command_line});
  if (!options.date.empty()) origin.rows.push_back({"date", options.date});
  for (const std::string& assumption : options.assumed) origin.rows.push_back({"assumed by default", assumption});
  if (!options.required_bits)
    origin.rows.push_back({"assumed by default", "each set must keep the level that its primitives allow"});
  if (!options.prehash) origin.rows.push_back({"assumed by default", "messages are signed whole, with no pre-hash"});
  if (!options.attacker_rate)
    origin.rows.push_back({"assumed by default", "the forger's GPUs hash at the quoted rates"});
  section.tables = {bounds, origin};
  return section;
}

}  // namespace forsmith::report
