#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "attack/registry.hpp"
#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith::report {
namespace {

/// Whether an attack's predicted cost varies with t over the sets that it was run on.
bool scales_with_repetitions(const std::vector<Group>& campaigns, const std::string& attack) {
  std::map<double, double> tries_by_t;
  for (const Group& group : campaigns) {
    if (group.text("attack") == attack && group.has("t") && group.figure("predicted_trials") > 1)
      tries_by_t[group.figure("t")] = group.figure("predicted_trials");
  }
  return tries_by_t.size() > 1 && tries_by_t.begin()->second != tries_by_t.rbegin()->second;
}

/// One row for each attack, and another for its controls: the sets that it is not expected to break.
Table picnic_attack_table(const std::vector<Group>& campaigns) {
  using enum Basis;
  Table table{"picnic-attacks",
              "Forgeries from the public key alone.",
              {"attack",
               "against",
               {"targets", measured},
               {"accepted", measured},
               {"queries", measured},
               {"mean tries", measured}}};
  std::map<std::pair<std::string, bool>, std::vector<Group>> rows;
  for (const Group& group : campaigns) {
    const bool is_control =
        find_attack(group.text("attack")).prospect(*make_scheme(group.text("scheme"))) != Applicability::forges;
    if (!scales_with_repetitions(campaigns, group.text("attack")))
      rows[{group.text("attack"), is_control}].push_back(group);
  }
  for (const auto& [key, groups] : rows) {
    Group all;
    std::set<std::string> names;
    for (const Group& group : groups) {
      std::ranges::copy(group.runs, std::back_inserter(all.runs));
      names.insert(short_name(group.text("scheme")));
    }
    const std::string victims = names.size() == 1
                                    ? *names.begin()
                                    : fmt::format("{} sets, {} to {}", names.size(), *names.begin(), *names.rbegin());
    table.rows.push_back({key.first, victims + (key.second ? ", as the control" : ""), count_cell(all.total("targets")),
                          count_cell(all.total("accepted")), count_cell(all.total("queries")),
                          fixed_cell(all.total("trials_needed") / all.total("targets"), 1)});
  }
  return table;
}

/// The cost of one attack against the number of repetitions t.
Table repetitions_table(const std::vector<Group>& campaigns, const std::string& attack) {
  using enum Basis;
  Table table{attack,
              fmt::format("The cost of {} with t repetitions.", attack),
              {"scheme",
               "runs",
               {"mean tries", measured},
               {"interval", measured},
               {"predicted", computed},
               {"mean time", measured}}};
  std::vector<double> repetitions;
  std::vector<double> log_tries;
  for (const Group& group : campaigns) {
    if (group.text("attack") != attack || group.total("accepted") < group.total("targets") ||
        group.figure("targets") != 1)
      continue;
    const Interval tries = group.mean("trials_needed");
    repetitions.push_back(group.figure("t"));
    log_tries.push_back(std::log2(tries.centre));
    table.rows.push_back(
        {short_name(group.text("scheme")), count_cell(group.size()), count_cell(tries.centre),
         fmt::format("{} to {}", count_cell(std::max(1.0, tries.low)).text, count_cell(tries.high).text),
         count_cell(group.figure("predicted_trials")), time_cell(group.mean("seconds").centre)});
  }
  if (!repetitions.empty() && repetitions.front() != repetitions.back()) {
    const double slope = slope_interval(repetitions, log_tries).centre;
    const double at_55 = mean_interval(log_tries).centre + slope * (55 - mean_interval(repetitions).centre);
    table.caption += ' ' + prose("repetitions-slope",
                                 {{"slope", fmt::format("{:.3f}", slope)}, {"bits", fmt::format("{:.1f}", at_55)}});
  }
  return table;
}

Table circuit_table(const Results& results) {
  using enum Basis;
  Table table{"circuits",
              prose("circuits"),
              {"cipher",
               {"S-box image", computed},
               {"dead key bits", measured},
               {"dead plaintext bits", measured},
               {"key avalanche", measured},
               {"affine outputs", measured}}};
  for (const Group& group : results.of_kind("circuit")) {
    table.rows.push_back({group.text("cipher"),
                          fmt::format("{} of {}", count_cell(group.figure("sbox_outputs")).text,
                                      count_cell(group.figure("sbox_inputs")).text),
                          count_cell(group.figure("dead_key_bits")), count_cell(group.figure("dead_plaintext_bits")),
                          fixed_cell(group.figure("key_avalanche"), 3), count_cell(group.figure("affine_outputs"))});
  }
  return table;
}

}  // namespace

std::optional<Section> picnic_section(const Results& results) {
  Section section = prose_section("picnic");
  const std::vector<Group> campaigns = results.offline_campaigns();
  section.tables.push_back(picnic_attack_table(campaigns));
  for (const std::string& attack : attack_names()) {
    if (scales_with_repetitions(campaigns, attack)) section.tables.push_back(repetitions_table(campaigns, attack));
  }
  section.tables.push_back(circuit_table(results));
  std::erase_if(section.tables, [](const Table& table) { return table.rows.empty(); });
  return section.tables.empty() ? std::nullopt : std::optional(section);
}

}  // namespace forsmith::report
