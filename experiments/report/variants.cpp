#include <fmt/format.h>

#include <cmath>

#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/picnic/picnic.hpp"

namespace forsmith::report {
namespace {

std::vector<Group> campaigns_of(const Results& results, std::string_view attack) {
  return results.groups(
      [&](const RunRecord& record) { return record.text("kind") == "forgery" && record.text("attack") == attack; });
}

void add_attack_row(std::string_view attack, const std::string& victims, const Group& group, Table& table) {
  if (group.runs.empty()) return;
  table.rows.push_back({std::string(attack), victims, count_cell(group.total("targets")),
                        count_cell(group.total("accepted")), count_cell(group.total("queries")),
                        fixed_cell(group.total("trials_needed") / group.total("targets"), 1)});
}

Table picnic_attack_table(const Results& results) {
  using enum Basis;
  Table table{"picnic-attacks",
              "Forgeries from the public key alone.",
              {"attack",
               "against",
               {"targets", measured},
               {"accepted", measured},
               {"queries", measured},
               {"mean tries", measured}}};
  Group wots;
  Group controls;
  for (const Group& group : campaigns_of(results, "key-only")) {
    std::ranges::copy(group.runs,
                      std::back_inserter((group.text("scheme").starts_with("picnic-wots") ? wots : controls).runs));
  }
  add_attack_row("key-only", "PICNIC+WOTS sets", wots, table);
  add_attack_row("key-only", "Picnic, as the control", controls, table);
  for (const Group& group : campaigns_of(results, "invert"))
    add_attack_row("invert", short_name(group.text("scheme")), group, table);
  return table;
}

void add_cheat_table(const Results& results, Section& section) {
  using enum Basis;
  Table table{"cheat",
              "",
              {"scheme",
               "runs",
               {"mean tries", measured},
               {"interval", measured},
               {"predicted", computed},
               {"mean time", measured}}};
  std::vector<double> repetitions;
  std::vector<double> log_tries;
  for (const Group& group : campaigns_of(results, "cheat")) {
    if (group.total("accepted") < group.total("targets") || group.figure("targets") != 1) continue;
    const Interval tries = group.mean("trials_needed");
    repetitions.push_back(group.figure("t"));
    log_tries.push_back(std::log2(tries.centre));
    table.rows.push_back(
        {short_name(group.text("scheme")), count_cell(group.size()), count_cell(tries.centre),
         fmt::format("{} to {}", count_cell(std::max(1.0, tries.low)).text, count_cell(tries.high).text),
         count_cell(group.figure("predicted_trials")), time_cell(group.mean("seconds").centre)});
  }
  if (table.rows.empty()) return;
  table.caption = "The cost of cheating in Picnic with t repetitions.";
  if (repetitions.front() != repetitions.back()) {
    const double slope = slope_interval(repetitions, log_tries).centre;
    const double at_55 = mean_interval(log_tries).centre + slope * (55 - mean_interval(repetitions).centre);
    table.caption +=
        ' ' + prose("cheat-slope", {{"slope", fmt::format("{:.3f}", slope)}, {"bits", fmt::format("{:.1f}", at_55)}});
  }
  section.tables.push_back(std::move(table));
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

std::optional<Section> speed_section(const Results& results) {
  using enum Basis;
  constexpr double signatures = 0x1p32;
  const std::vector<Group> groups = results.of_kind("speed");
  if (groups.empty()) return std::nullopt;
  Table table{"speeds",
              "Sizes and speeds on one thread, beside what a forgery costs.",
              {"grid",
               "scheme",
               {"mean bytes", measured},
               {"keygen", measured},
               {"sign", measured},
               {"verify", measured},
               {"bits at 2^32 signatures", computed}}};
  for (const Group& group : groups) {
    const auto least = [&](std::string_view field) { return time_cell(std::ranges::min(group.all(field))); };
    table.rows.push_back({group.text("grid"), short_name(group.text("scheme")),
                          count_cell(group.mean("signature_bytes").centre), least("keygen_seconds"),
                          least("sign_seconds"), least("verify_seconds"),
                          fixed_cell(Margin(*make_scheme(group.text("scheme"))).security_bits(signatures), 1)});
  }
  Section section = prose_section("speeds");
  section.tables.push_back(std::move(table));
  return section;
}

std::optional<Section> picnic_section(const Results& results) {
  Section section = prose_section("picnic");
  section.tables.push_back(picnic_attack_table(results));
  add_cheat_table(results, section);
  section.tables.push_back(circuit_table(results));
  std::erase_if(section.tables, [](const Table& table) { return table.rows.empty(); });
  return section.tables.empty() ? std::nullopt : std::optional(section);
}

}  // namespace forsmith::report
