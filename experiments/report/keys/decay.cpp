#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "experiments/report/keys/sections.hpp"
#include "experiments/report/plot.hpp"
#include "experiments/report/templates.hpp"

namespace forsmith::report {
namespace {

Basis basis_of(const Margin& margin) { return margin.is_simulated() ? Basis::simulated : Basis::computed; }

Figure decay_figure(std::span<const Key> keys) {
  constexpr int steps = 96;
  const double planned = std::log2(keys.front().figures.signatures);
  double last = planned + 8;
  double top = 0;
  for (const Key& key : keys) {
    if (key.margin.shape()) last = std::max(last, 1.0 * key.margin.shape()->h + key.margin.shape()->a);
    top = std::max({top, key.margin.level(), key.figures.level});
  }
  last += 4;
  Plot plot{
      "signatures issued (log2)", "security (bits)",
      fmt::format("set xrange [0:{0:.1f}]\nset yrange [0:{1}]\nset arrow from {2:.2f}, graph 0 to {2:.2f}, graph 1 "
                  "nohead lc rgb '#777777'\n"
                  "set label 'planned use' at {2:.2f}, graph 0.96 {3}",
                  last, 1.12 * top, planned, planned > last / 2 ? "right offset -0.5" : "left offset 0.5")};
  for (const Key& key : keys) {
    const Basis basis = basis_of(key.margin);
    Series curve{fmt::format("{} ({})", key.name, basis_name(basis)), basis, plot.series.size()};
    for (int step = 0; step <= steps; ++step) {
      const double log2_signatures = last * step / steps;
      curve.points.push_back({log2_signatures, key.margin.security_bits(std::round(std::exp2(log2_signatures)))});
    }
    plot.series.push_back(std::move(curve));
  }
  return {"bits", "Bits of security against signatures issued.", plot.script()};
}

Table overuse_table(std::span<const Key> keys) {
  constexpr std::array factors = {1, 2, 16, 256};
  const bool any_simulated = std::ranges::any_of(keys, [](const Key& key) { return key.margin.is_simulated(); });
  Table table{"overuse", prose("overuse-table"), {"scheme"}};
  for (const int factor : factors) {
    table.columns.emplace_back(factor == 1 ? "planned use" : fmt::format("{} times", factor),
                               any_simulated ? Basis::simulated : Basis::computed);
  }
  for (const Key& key : keys) {
    std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{key.name});
    for (const int factor : factors)
      row.push_back(bits_cell(key.margin.security_bits(factor * key.figures.signatures)));
  }
  return table;
}

}  // namespace

Section decay_section(std::span<const Key> keys) {
  // A plot has this many colours.
  constexpr std::size_t curves_per_figure = 6;
  Section section = prose_section("decay");
  for (std::size_t first = 0; first < keys.size(); first += curves_per_figure) {
    section.figures.push_back(decay_figure(keys.subspan(first, std::min(curves_per_figure, keys.size() - first))));
    if (first > 0) section.figures.back().name += fmt::format("-{}", section.figures.size());
  }
  section.tables = {overuse_table(keys)};
  return section;
}

}  // namespace forsmith::report
