#include <fmt/format.h>

#include <algorithm>

#include "experiments/report/plot.hpp"
#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"

namespace forsmith::report {
namespace {

std::size_t place_in(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
  return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

void add_matrix(const std::vector<Group>& cells, Section& section) {
  using enum Basis;
  Table table{"matrix",
              "The mitigation matrix. A defence that resisted did so against the effort shown.",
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
    const bool is_forged = cell.total("accepted") > 0;
    const auto mean = [&](std::string_view field) { return count_cell(cell.mean(field).centre); };
    table.rows.push_back({cell.text("mitigation"), short_name(cell.text("scheme")), cell.text("attack"),
                          is_forged ? "forged" : "resisted", mean("queries"), mean("offline_trials"),
                          mean("candidates"), mean("accepted")});
    // With several matrices in the records, the figure shows the first.
    if (place_in(drawn, cell.text("mitigation") + cell.text("attack")) < matrix.boxes.size()) continue;
    matrix.boxes.push_back({place_in(matrix.rows, cell.text("mitigation")),
                            place_in(matrix.columns, cell.text("attack")), is_forged ? "FORGED" : "resisted",
                            mean("queries").text + " queries", is_forged});
  }
  section.figures.push_back({"matrix", "Each defence against each attack (measured).", matrix.script()});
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
    return std::tuple(group.text("attack") == "repeat", group.text("scheme").ends_with("extra-tree"),
                      group.figure("h"));
  });
  for (const Group& group : groups) {
    const Interval queries = median_interval(group.all("queries_needed"));
    const char* const verdict = queries.holds(group.figure("predicted_queries")) ? "yes" : "NO";
    table.rows.push_back(
        {short_name(group.text("scheme")), group.text("attack"), count_cell(group.size()), count_cell(queries.centre),
         group.size() > 1 ? fmt::format("{} to {}", count_cell(queries.low).text, count_cell(queries.high).text)
                          : "one run",
         count_cell(group.figure("predicted_queries")), group.size() >= 8 ? verdict : "untested",
         count_cell(median_interval(group.all("trials_needed")).centre),
         time_cell(median_interval(group.all("seconds")).centre)});
  }
  return table;
}

}  // namespace

std::optional<Section> mitigation_section(const Results& results) {
  const std::vector<Group> cells = results.of_kind("mitigations");
  const std::vector<Group> adaptive = results.groups([](const RunRecord& record) {
    return record.text("kind") == "forgery" && record.text("status") == "forged" &&
           (record.text("attack") == "wots-reuse" || record.text("attack") == "repeat");
  });
  if (cells.empty() && adaptive.empty()) return std::nullopt;
  Section section = prose_section("mitigations");
  if (!cells.empty()) add_matrix(cells, section);
  if (!adaptive.empty()) section.tables.push_back(adaptive_table(adaptive));
  return section;
}

}  // namespace forsmith::report
