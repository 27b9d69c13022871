#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "attack/splice/splice.hpp"
#include "experiments/report/plot.hpp"
#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "experiments/spec_values.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith::report {
namespace {

/// Single-target campaigns that differ only in the hypertree, lowest first.
using Ladder = std::vector<Group>;

std::map<std::string, Ladder, std::greater<>> ladders_of(const Results& results) {
  std::map<std::string, Ladder, std::greater<>> ladders;
  for (const Group& group : results.fors_forgeries()) {
    if (group.figure("targets") != 1) continue;
    const std::string set = set_name_of(group.text("scheme"));
    const auto named = make_scheme(set);
    std::string name = fmt::format("{} on {}", group.text("attack"), set);
    for (const auto& [key, value] : make_scheme(group.text("scheme"))->parameters()) {
      if (key != "h" && key != "d" && parameter_of(*named, key) != value) name += fmt::format(", {}={}", key, value);
    }
    ladders[name].push_back(group);
  }
  return ladders;
}

/// An interval may reach below zero, which a logarithmic axis cannot show.
Point measured_point(double x, const Interval& interval) {
  return {x, interval.centre, std::max(interval.low, interval.centre / 10), interval.high};
}

std::string range_text(const Interval& interval, Cell (*format)(double)) {
  return interval.low == interval.high
             ? "no spread"
             : fmt::format("{} to {}", format(std::max(0.0, interval.low)).text, format(interval.high).text);
}

void add_model_curves(const Ladder& ladder, const Calibration& calibration, std::size_t colour, Plot& plot) {
  const auto lowest = static_cast<unsigned>(ladder.front().figure("h"));
  const auto tallest = static_cast<unsigned>(ladder.back().figure("h"));
  Series within{colour == 0 ? "the model, within the heights measured (computed)" : "", Basis::computed, colour};
  Series beyond{colour == 0 ? "the model, beyond them (extrapolated)" : "", Basis::extrapolated, colour};
  for (unsigned h = lowest; h <= full_height; ++h) {
    if (h % 3 != 0 && h != lowest && h != tallest) continue;
    const Forecast forecast = forecast_at_height(ladder.front().text("scheme"), h, ladder.front().text("attack"));
    const Point point{1.0 * h, calibration.seconds(forecast.hashes(), calibration.threads)};
    if (h <= tallest) within.points.push_back(point);
    if (h >= tallest) beyond.points.push_back(point);
  }
  plot.series.insert(plot.series.end(), {within, beyond});
}

/// An attack that goes on to search stops querying at the first checkpoint past the model's point, up to 2% further.
bool agrees_with_model(const Group& group) {
  const double step = group.figure("predicted_trials") > 0 ? 0.02 : 0;
  const Interval queries = group.mean("queries_needed");
  const double predicted = group.figure("predicted_queries");
  return queries.low <= predicted * (1 + step) && predicted <= queries.high;
}

/// A sentence for each attack: its queries as a share of those of the paper's attack on the same sets.
std::vector<std::string> query_shares(const Results& results) {
  const std::vector<Group> groups = results.fors_forgeries();
  std::map<std::string, std::vector<double>> shares;
  for (const Group& papers : groups) {
    if (papers.text("attack") != splice_attack.name || papers.total("queries_needed") == 0) continue;
    for (const Group& other : groups) {
      if (other.text("attack") != papers.text("attack") && other.text("scheme") == papers.text("scheme") &&
          other.figure("targets") == papers.figure("targets")) {
        shares[other.text("attack")].push_back(100 * other.mean("queries_needed").centre /
                                               papers.mean("queries_needed").centre);
      }
    }
  }
  std::vector<std::string> sentences;
  for (const auto& [attack, percents] : shares) {
    sentences.push_back(prose("query-share", {{"attack", attack},
                                              {"least", fmt::format("{:.0f}", std::ranges::min(percents))},
                                              {"most", fmt::format("{:.0f}", std::ranges::max(percents))}}));
  }
  return sentences;
}

Table slope_table(const Results& results) {
  Table table{
      "slopes", prose("slopes"), {"campaigns", "runs", {"slope", Basis::measured}, {"interval", Basis::measured}}};
  for (const auto& [name, ladder] : ladders_of(results)) {
    std::vector<double> heights;
    std::vector<double> log_queries;
    for (const Group& group : ladder) {
      for (const double queries : group.all("queries_needed")) {
        heights.push_back(group.figure("h"));
        log_queries.push_back(std::log2(queries));
      }
    }
    if (heights.front() == heights.back()) continue;
    const Interval slope = slope_interval(heights, log_queries);
    table.rows.push_back({name, count_cell(static_cast<double>(heights.size())), fixed_cell(slope.centre, 3),
                          fmt::format("{:.3f} to {:.3f}", slope.low, slope.high)});
  }
  return table;
}

}  // namespace

std::optional<Section> height_section(const Results& results) {
  using enum Basis;
  const auto ladders = ladders_of(results);
  if (ladders.empty()) return std::nullopt;
  const std::vector<Calibration> calibrations = results.calibrations();
  Plot plot{"hypertree height h", "time to one forgery (log scale)"};
  std::size_t colour = 0;
  for (const auto& [name, ladder] : ladders) {
    Series& points = plot.series.emplace_back(Series{name + " (measured)", measured, colour++});
    // Side by side, so that no point hides another.
    const double nudge = 1.2 * ((static_cast<double>(colour) - 0.5) / static_cast<double>(ladders.size()) - 0.5);
    for (const Group& group : ladder)
      points.points.push_back(measured_point(group.figure("h") + nudge, group.mean("seconds")));
  }
  colour = 0;
  for (const auto& [name, ladder] : ladders) {
    add_model_curves(ladder,
                     *std::ranges::find(calibrations, set_name_of(ladder.front().text("scheme")), &Calibration::set),
                     colour++, plot);
  }
  // The paper's table 8 counts cycles, and gives no clock rate.
  constexpr double assumed_hertz = 3e9;
  plot.series.push_back({"ePrint 2021/1298, cycles taken at 3 GHz (quoted)",
                         quoted,
                         0,
                         {{12, 7'281'725'614 / assumed_hertz},
                          {18, 1'075'532'284'162 / assumed_hertz},
                          {paper_record_height, paper_record_seconds}}});

  Table table{"times",
              prose("times"),
              {"scheme",
               "attack",
               "targets",
               "runs",
               {"mean time", measured},
               {"interval", measured},
               {"ns a query", measured},
               {"a real signer", extrapolated}}};
  for (const Group& group : results.fors_forgeries()) {
    table.rows.push_back({short_name(group.text("scheme")), group.text("attack"), count_cell(group.figure("targets")),
                          count_cell(group.size()), time_cell(group.mean("seconds").centre),
                          range_text(group.mean("seconds"), time_cell),
                          count_cell(1e9 * group.total("seconds") / group.total("queries")),
                          time_cell(group.mean("signer_seconds").centre)});
  }
  Section section = prose_section("height");
  std::ranges::move(query_shares(results), std::back_inserter(section.paragraphs));
  plot.settings = fill_file("time-axis.gp", {{"last_height", "34"}, {"longest", "3e6"}});
  section.figures.push_back({"height", prose("height-figure"), plot.script()});
  plot.settings = fill_file("time-axis.gp", {{"last_height", "68"}, {"longest", "*"}});
  section.figures.push_back({"full-height", "The same, on to the standard h = 66.", plot.script()});
  section.tables.push_back(std::move(table));
  return section;
}

std::optional<Section> model_section(const Results& results) {
  using enum Basis;
  std::vector<Group> groups = results.fors_forgeries();
  std::erase_if(groups, [](const Group& group) { return !group.has("predicted_queries"); });
  if (groups.empty()) return std::nullopt;
  Table table{"queries",
              "Queries needed, against the model.",
              {"scheme",
               "attack",
               "targets",
               "runs",
               {"mean queries", measured},
               {"interval", measured},
               {"predicted", computed},
               "agrees"}};
  std::map<std::string, Series, std::greater<>> by_attack;
  Series misses{"outside its interval (measured)", measured, 1};
  std::vector<double> predictions;
  for (const Group& group : groups) {
    const Interval queries = group.mean("queries_needed");
    const double predicted = predictions.emplace_back(group.figure("predicted_queries"));
    const bool misses_model = group.size() > 1 && !agrees_with_model(group);
    Series& agreeing =
        by_attack.try_emplace(group.text("attack"), Series{group.text("attack") + " (measured)"}).first->second;
    (misses_model ? misses : agreeing).points.push_back(measured_point(predicted, queries));
    const char* const verdict = misses_model ? "NO" : "yes";
    table.rows.push_back({short_name(group.text("scheme")), group.text("attack"), count_cell(group.figure("targets")),
                          count_cell(group.size()), count_cell(queries.centre), range_text(queries, count_cell),
                          count_cell(predicted), group.size() > 1 ? verdict : "untested"});
  }
  const auto tested = std::ranges::count_if(groups, [](const Group& group) { return group.size() > 1; });
  const auto [least, most] = std::ranges::minmax(predictions);
  const Series equality{"measured = predicted (computed)", computed, 5, {{least / 2, least / 2}, {2 * most, 2 * most}}};
  Plot plot{"predicted queries (log scale)",
            "measured queries (log scale)",
            "set logscale xy\nset format xy '1e%T'",
            {equality}};
  for (auto& [attack, series] : by_attack) {
    // Colour 1 is kept for the points that disagree.
    series.colour = plot.series.size() == 1 ? 0 : plot.series.size();
    plot.series.push_back(series);
  }
  plot.series.push_back(misses);
  Section section =
      prose_section("model", {{"misses", std::to_string(misses.points.size())}, {"points", std::to_string(tested)}});
  section.figures.push_back({"queries", "Measured against predicted queries.", plot.script()});
  section.tables.push_back(std::move(table));
  if (Table slopes = slope_table(results); !slopes.rows.empty()) section.tables.push_back(std::move(slopes));
  return section;
}

}  // namespace forsmith::report
