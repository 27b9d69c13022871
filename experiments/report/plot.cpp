#include "experiments/report/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "experiments/report/templates.hpp"
#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

/// gnuplot can run commands and does not escape all of XML, so only harmless characters reach it.
std::string gnuplot_text(std::string_view text) {
  std::string quoted = "'";
  for (const char letter : text) {
    const bool is_harmless = std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
                             std::string_view(" +-,.:=^()/").find(letter) != std::string_view::npos;
    quoted += is_harmless ? letter : '?';
  }
  return quoted + "'";
}

std::string series_style(const Series& series) {
  // Okabe and Ito's palette, which also tells apart in grey and for the colour-blind.
  constexpr std::array<std::string_view, 6> colours = {"#0072b2", "#d55e00", "#009e73",
                                                       "#cc79a7", "#e69f00", "#56b4e9"};
  constexpr std::array<int, 6> filled_points = {7, 5, 9, 13, 11, 15};
  const std::size_t index = series.colour % colours.size();
  // Each time the colours run out, the shapes shift by one and the lines grow thicker.
  const std::size_t lap = series.colour / colours.size();
  if (series.basis == Basis::quoted) return "using 1:2 with points pt 2 ps 1.1 lw 2 lc rgb '#000000'";
  if (series.basis == Basis::measured)
    return fmt::format("using 1:2:3:4 with yerrorbars pt {} ps 0.6 lc rgb '{}'",
                       filled_points.at((index + lap) % filled_points.size()), colours.at(index));
  const int dashes = series.basis == Basis::extrapolated ? 2 : 3;
  return fmt::format("using 1:2 with lines lw {:.1f} dt {} lc rgb '{}'", 1.6 + static_cast<double>(lap),
                     series.basis == Basis::computed ? 1 : dashes, colours.at(index));
}

std::string tics(const std::vector<std::string>& names) {
  std::vector<std::string> entries;
  for (const std::string& name : names) entries.push_back(fmt::format("{} {}", gnuplot_text(name), entries.size()));
  return join(entries, ", ");
}

ChildResult run_gnuplot(const std::string& script) {
  try {
    return run_child({.command = {"gnuplot", "--default-settings"}}, script, std::chrono::minutes(1));
  } catch (const CannotStart&) {
    throw EnvironmentError(
        "cannot start gnuplot, which draws the report's plots; install gnuplot-nox, or write .json, .csv or .tex");
  }
}

}  // namespace

std::string Plot::script() const {
  std::string data;
  std::vector<std::string> clauses;
  for (const Series& one : series) {
    if (one.points.empty()) continue;
    data += fmt::format("$series{} << END\n", clauses.size());
    for (const Point& point : one.points) {
      if (std::isfinite(point.y))
        data += fmt::format("{:.6g} {:.6g} {:.6g} {:.6g}\n", point.x, point.y, point.low, point.high);
    }
    data += "END\n";
    clauses.push_back(fmt::format("$series{} {} title {}", clauses.size(), series_style(one), gnuplot_text(one.title)));
  }
  const auto titled =
      std::ranges::count_if(series, [](const Series& one) { return !one.title.empty() && !one.points.empty(); });
  return fill_file("plot.gp", {{"width", "(exists('narrow') ? 400 : 680)"},
                               {"height", std::to_string(400 + 20 * titled)},
                               {"x_label", gnuplot_text(x_label)},
                               {"y_label", gnuplot_text(y_label)},
                               {"settings", settings},
                               {"data", data},
                               {"clauses", join(clauses, ", ")}});
}

std::string Matrix::script() const {
  std::string settings = fmt::format(
      "unset grid\nunset key\nset tics scale 0\nset xrange [-0.5:{}.5]\nset yrange [{}.5:-0.5]\nset xtics ({})\nset "
      "ytics ({})\n",
      columns.size() - 1, rows.size() - 1, tics(columns), tics(rows));
  for (const Box& box : boxes) {
    const auto x = static_cast<double>(box.column);
    const auto y = static_cast<double>(box.row);
    settings += fmt::format("set object rect center {},{} size 0.96,0.92 fc rgb '{}' fs solid noborder\n", x, y,
                            box.is_bad ? "#f4b99a" : "#d6e9f5");
    settings += fmt::format("set label {} at {},{} center front\n", gnuplot_text(box.verdict), x, y - 0.17);
    settings += fmt::format("set label {} at {},{} center front font ',11'\n", gnuplot_text(box.detail), x, y + 0.17);
  }
  return fill_file("plot.gp", {{"width", "680"},
                               {"height", "400"},
                               {"x_label", gnuplot_text(x_label)},
                               {"y_label", gnuplot_text(y_label)},
                               {"settings", settings},
                               {"data", ""},
                               {"clauses", "NaN notitle"}});
}

std::optional<Figure> narrow_form(const Figure& figure) {
  if (!figure.script.starts_with("set terminal svg size (exists('narrow')")) return std::nullopt;
  return Figure{"narrow-" + figure.name, figure.caption, "narrow = 1\n" + figure.script};
}

std::string draw_svg(const Figure& figure) {
  const ChildResult drawn = run_gnuplot(figure.script);
  std::string svg = drawn.output;
  const std::size_t start = svg.find("<svg");
  if (drawn.exit_code != 0 || start == std::string::npos) {
    throw EnvironmentError(
        fmt::format("gnuplot could not draw '{}': {}", figure.name, printable(trimmed(drawn.errors), 300)));
  }
  svg.erase(0, start);
  // One page holds several plots, whose ids must differ.
  for (const std::string_view marker : {"id='", "id=\"", "href='#", "url(#"}) {
    for (std::size_t at = svg.find(marker); at != std::string::npos; at = svg.find(marker, at + 1))
      svg.insert(at + marker.size(), figure.name + '-');
  }
  return svg;
}

}  // namespace forsmith::report
