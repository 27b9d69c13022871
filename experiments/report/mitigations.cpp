#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "experiments/mitigation_matrix.hpp"
#include "experiments/report/plot.hpp"
#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "schemes/spec.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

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
    const Interval queries = median_interval(group.all("queries_needed"));
    const char* const verdict = queries.holds(group.figure("predicted_queries")) ? "yes" : "NO";
    table.rows.push_back(
        {short_name(group.text("scheme")), group.text("attack"), count_cell(group.size()), count_cell(queries.centre),
         group.size() > 1 ? fmt::format("{} to {}", count_cell(queries.low).text, count_cell(queries.high).text)
                          : "one run",
         group.has("predicted_queries") ? count_cell(group.figure("predicted_queries")) : Cell("none"),
         group.size() >= least_runs_for_median && group.has("predicted_queries") ? verdict : "untested",
         count_cell(median_interval(group.all("trials_needed")).centre),
         time_cell(median_interval(group.all("seconds")).centre)});
  }
  return table;
}

}  // namespace

std::optional<Section> mitigation_section(const Results& results) {
  const std::vector<Group> cells = results.of_kind("mitigations");
  const std::vector<Group> adaptive = results.other_forgeries();
  if (cells.empty() && adaptive.empty()) return std::nullopt;
  Section section = prose_section("mitigations");
  if (!cells.empty()) add_matrix("matrix", cells, section);
  if (!adaptive.empty()) section.tables.push_back(adaptive_table(adaptive));
  return section;
}

}  // namespace forsmith::report
