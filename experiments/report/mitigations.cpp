#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/family.hpp"
#include "experiments/mitigation_matrix.hpp"
#include "experiments/report/plot.hpp"
#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/spec.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

/// The index of `name`, which is appended if it is new.
std::size_t place_in(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
  return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

/// One run that forged refutes a defence, and one that ran its course tests it.
std::string cell_outcome(const Group& cell) {
  std::vector<std::string_view> outcomes;
  for (const RunRecord* const run : cell.runs)
    outcomes.push_back(matrix_outcome(run->figure("accepted") > 0, run->text("reason")));
  for (const char* const outcome : {"forged", "resisted"}) {
    if (std::ranges::count(outcomes, outcome) > 0) return outcome;
  }
  return "untested";
}

/// For each defence that fell, the attacks that it fell to.
std::string broken_defences(const std::vector<Group>& cells) {
  std::vector<std::string> defences;
  std::map<std::string, std::vector<std::string>> attacks;
  for (const Group& cell : cells) {
    if (cell_outcome(cell) != "forged") continue;
    place_in(defences, cell.text("mitigation"));
    place_in(attacks[cell.text("mitigation")], cell.text("attack"));
  }
  for (std::string& defence : defences) defence = fmt::format("{} (by {})", defence, join(attacks[defence], " and "));
  return defences.empty() ? prose("none-broken") : prose("broken", {{"defences", join(defences, ", ")}});
}

/// `name` is that of the table and the figure, and of the caption in prose.txt.
void add_matrix(const std::string& name, const std::vector<Group>& cells, Section& section) {
  using enum Basis;
  Table table{name,
              prose(name),
              {"defence",
               "scheme",
               "attack",
               {"outcome", measured},
               {"queries", measured},
               {"tries", measured},
               {"candidates", measured},
               {"accepted", measured}}};
  Matrix matrix{"attack", "defence"};
  std::vector<std::string> drawn;
  for (const Group& cell : cells) {
    const std::string outcome = cell_outcome(cell);
    const auto mean = [&](std::string_view field) { return count_cell(cell.mean(field).centre); };
    table.rows.push_back({cell.text("mitigation"), short_name(cell.text("scheme")), cell.text("attack"), outcome,
                          mean("queries"), mean("offline_trials"), mean("candidates"), mean("accepted")});
    // With several matrices in the records, the figure shows the first.
    if (place_in(drawn, cell.text("mitigation") + cell.text("attack")) < matrix.boxes.size()) continue;
    matrix.boxes.push_back({place_in(matrix.rows, cell.text("mitigation")),
                            place_in(matrix.columns, cell.text("attack")), outcome == "forged" ? "FORGED" : outcome,
                            mean("queries").text + " queries", outcome == "forged"});
  }
  section.paragraphs.push_back(broken_defences(cells));
  section.figures.push_back({name, "Each defence against each attack (measured).", matrix.script()});
  section.tables.push_back(std::move(table));
}

/// From the schemes' own counts of hashes, so that it is the same on every machine.
Table defence_prices(const std::vector<Group>& cells) {
  using enum Basis;
  Table table{"prices",
              "What each defence costs.",
              {"defence", "scheme", {"bytes", computed}, {"hashes to sign", computed}, {"hashes to verify", computed}}};
  std::vector<std::string> listed;
  for (const Group& cell : cells) {
    const auto scheme = make_scheme(cell.text("scheme"));
    const std::optional<HashCounts> hashes = analyse(*scheme).hashes;
    if (!hashes || place_in(listed, cell.text("mitigation") + scheme->name()) < table.rows.size()) continue;
    table.rows.push_back({cell.text("mitigation"), shortest_spec(*scheme),
                          count_cell(static_cast<double>(scheme->sizes().signature)), count_cell(hashes->sign),
                          count_cell(hashes->verify)});
  }
  return table;
}

/// Appends four cells to `row`: the median of `field`, its interval, the prediction, and whether that is within
/// `factor` of the interval.
void add_against_model(const Group& group, std::string_view field, std::string_view prediction, double factor,
                       std::vector<Cell>& row) {
  const Interval median = median_interval(group.all(field));
  const double predicted = group.figure(prediction);
  const bool is_tested = group.size() >= least_runs_for_median && group.has(prediction) &&
                         group.total("accepted") == group.total("targets");
  const char* const verdict = median.low <= predicted * factor && predicted <= median.high * factor ? "yes" : "NO";
  row.insert(row.end(),
             {count_cell(median.centre),
              group.size() > 1 ? fmt::format("{} to {}", count_cell(median.low).text, count_cell(median.high).text)
                               : "one run",
              group.has(prediction) ? count_cell(predicted) : Cell("none"), is_tested ? verdict : "untested"});
}

Table adaptive_table(std::vector<Group> groups) {
  using enum Basis;
  Table table{"adaptive",
              prose("adaptive"),
              {"scheme",
               "attack",
               "runs",
               {"median queries", measured},
               {"interval", measured},
               {"predicted", simulated},
               "agrees",
               {"median tries", measured},
               {"median time", measured}}};
  std::ranges::stable_sort(groups, {}, [](const Group& group) {
    return std::tuple(group.text("attack"), SchemeSpec(group.text("scheme")).text("mitigation"), group.figure("h"));
  });
  for (const Group& group : groups) {
    std::vector<Cell> row = {short_name(group.text("scheme")), group.text("attack"), count_cell(group.size())};
    add_against_model(group, "queries_needed", "predicted_queries", 1, row);
    row.push_back(count_cell(median_interval(group.all("trials_needed")).centre));
    row.push_back(time_cell(median_interval(group.all("seconds")).centre));
    table.rows.push_back(std::move(row));
  }
  return table;
}

Table flaw_model_table(std::vector<Group> groups) {
  using enum Basis;
  // A single search's median is ln 2 of its mean, which is what the model gives.
  constexpr double tries_factor = 2;
  Table table{"flaw-models",
              prose("flaw-models"),
              {"scheme",
               "flaw",
               "attack",
               "runs",
               {"forged", measured},
               {"median queries", measured},
               {"interval of queries", measured},
               {"predicted queries", simulated},
               "queries agree",
               {"median tries", measured},
               {"interval of tries", measured},
               {"predicted tries", simulated},
               "tries agree"}};
  std::ranges::stable_sort(groups, {},
                           [](const Group& group) { return std::pair(group.text("attack"), group.figure("h")); });
  for (const Group& group : groups) {
    const auto forged =
        std::ranges::count_if(group.runs, [](const RunRecord* run) { return run->text("status") == "forged"; });
    std::vector<Cell> row = {short_name(group.text("scheme")), group.text("flaw"), group.text("attack"),
                             count_cell(group.size()), count_cell(static_cast<double>(forged))};
    add_against_model(group, "queries_needed", "predicted_queries", 1, row);
    add_against_model(group, "trials_needed", "predicted_trials", tries_factor, row);
    table.rows.push_back(std::move(row));
  }
  return table;
}

std::vector<Group> with_flaw(bool wanted, std::vector<Group> groups) {
  std::erase_if(groups, [&](const Group& group) { return group.has("flaw") != wanted; });
  return groups;
}

}  // namespace

std::optional<Section> mitigation_section(const Results& results) {
  const std::vector<Group> cells = with_flaw(false, results.of_kind("mitigations"));
  const std::vector<Group> adaptive = with_flaw(false, results.other_forgeries());
  if (cells.empty() && adaptive.empty()) return std::nullopt;
  Section section = prose_section("mitigations");
  if (!cells.empty()) {
    add_matrix("matrix", cells, section);
    section.tables.push_back(defence_prices(cells));
  }
  if (!adaptive.empty()) section.tables.push_back(adaptive_table(adaptive));
  return section;
}

std::optional<Section> flaw_section(const Results& results) {
  const std::vector<Group> cells = with_flaw(true, results.of_kind("mitigations"));
  const std::vector<Group> campaigns =
      with_flaw(true, results.groups([](const RunRecord& record) { return record.text("kind") == "forgery"; }));
  if (cells.empty() && campaigns.empty()) return std::nullopt;
  Section section = prose_section("flaws");
  if (!cells.empty()) add_matrix("flaw-matrix", cells, section);
  if (!campaigns.empty()) section.tables.push_back(flaw_model_table(campaigns));
  return section;
}

}  // namespace forsmith::report
