#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/margin.hpp"
#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith::report {
namespace {

/// The rival formula for FORS+C. It scores the z zero bits as one more FORS tree, of 2^z leaves, which each use of an
/// instance would open further. Without z it is the usual formula.
double bits_with_plain_tree(const Group& set, double signatures) {
  const double instance_chance = std::exp2(-set.figure("h"));
  const double mean_uses = signatures * instance_chance;
  const auto opened = [](double height, double uses) { return 1 - std::pow(1 - std::exp2(-height), uses); };
  const double spread = 12 * std::sqrt(mean_uses) + 4 * set.figure("k");
  double chance = 0;
  const auto last = static_cast<std::uint64_t>(std::min(signatures, mean_uses + spread));
  for (auto count = static_cast<std::uint64_t>(std::max(1.0, mean_uses - spread)); count <= last; ++count) {
    const auto uses = static_cast<double>(count);
    chance += binomial_chance(signatures, instance_chance, uses) *
              std::pow(opened(set.figure("a"), uses), set.figure("k")) * opened(set.figure("z"), uses);
  }
  return -std::log2(chance);
}

/// The chance that a try succeeds, from one key a run. A run stops at its last success, so leaving that try out makes
/// the estimate unbiased.
Interval success_rate(const Group& group) {
  std::vector<double> rates;
  for (const RunRecord* const run : group.runs) {
    const double last = run->text("status") == "forged" ? 1 : 0;
    rates.push_back((run->figure("accepted") - last) / std::max(1.0, run->figure("trials_needed") - last));
  }
  return mean_interval(rates);
}

}  // namespace

std::optional<Section> tries_section(const Results& results) {
  using enum Basis;
  Table table{"tries",
              prose("tries-table"),
              {"scheme",
               "signatures",
               "keys",
               {"tries", measured},
               {"successes", measured},
               {"bits", measured},
               {"interval", measured},
               {"our formula", computed},
               "ours agrees",
               {"plain-tree formula", computed},
               "plain tree agrees"}};
  int tested = 0;
  int ours_agrees = 0;
  int rival_agrees = 0;
  for (const Group& group : results.of_kind("tries")) {
    const double signatures = group.figure("queries");
    const Interval rate = success_rate(group);
    const double ours = Margin(*make_scheme(group.text("scheme"))).subset_bits(signatures);
    const double rival = bits_with_plain_tree(group, signatures);
    const bool is_tested = group.size() > 1 && rate.low > 0;
    const auto agreement = [&](double bits, int& tally) {
      const bool agrees = is_tested && rate.holds(std::exp2(-bits));
      tally += agrees && group.has("z") ? 1 : 0;
      return is_tested ? (agrees ? "yes" : "NO") : "untested";
    };
    tested += is_tested && group.has("z") ? 1 : 0;
    table.rows.push_back(
        {short_name(group.text("scheme")), count_cell(signatures), count_cell(group.size()),
         count_cell(group.total("trials_needed")), count_cell(group.total("accepted")),
         rate.centre > 0 ? bits_cell(-std::log2(rate.centre)) : Cell("unknown"),
         is_tested ? fmt::format("{:.2f} to {:.2f}", -std::log2(rate.high), -std::log2(rate.low)) : "too few keys",
         bits_cell(ours), agreement(ours, ours_agrees), bits_cell(rival), agreement(rival, rival_agrees)});
  }
  if (table.rows.empty()) return std::nullopt;
  Section section = prose_section("tries", {{"points", std::to_string(tested)},
                                            {"ours", std::to_string(ours_agrees)},
                                            {"rival", std::to_string(rival_agrees)}});
  section.tables.push_back(std::move(table));
  return section;
}

}  // namespace forsmith::report
