#include "experiments/report/explained_forgery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "experiments/report/plot.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::report {
namespace {

bool is_made_of_chains(const Explanation& explanation) {
  return explanation.recipe.needs.kind == Disclosure::Kind::chains;
}

std::string whole_count(std::uint64_t count) { return format_count(static_cast<double>(count)); }

Cell index_cell(std::uint64_t index) { return {std::to_string(index), static_cast<double>(index)}; }

Section forgery_section(const Explanation& explanation) {
  const CampaignResult& campaign = explanation.campaign;
  const Forgery& forgery = explanation.forgery;
  const std::string tries =
      campaign.offline_trials == 0 ? "" : fmt::format(" and {} offline tries", whole_count(campaign.offline_trials));
  return {"The forgery",
          {fmt::format("The signer never signed \"{}\", yet the verifier of {} accepts {} bytes as its signature on "
                       "it. The attack was {}, and the campaign took {} queries{}.",
                       printable(as_text(forgery.message), 200), campaign.scheme, whole_count(forgery.signature.size()),
                       campaign.attack, whole_count(campaign.queries), tries),
           explanation.recipe.method}};
}

/// A picture of the key: what was known of each tree or chain, and what the forgery uses.
Figure key_figure(const Explanation& explanation) {
  constexpr std::size_t most_points = 5000;
  const ForgeryRecipe& recipe = explanation.recipe;
  const bool has_chains = is_made_of_chains(explanation);
  // A single tree is folded into columns, so that its leaves can be told apart.
  const std::uint64_t height =
      recipe.rows == 1 && !has_chains ? std::max<std::uint64_t>(1, recipe.positions / 32) : recipe.positions;
  const auto place = [&](const Disclosure::Value& value) {
    const std::uint64_t column = value.row + value.position / height;
    return Point{static_cast<double>(column), static_cast<double>(value.position % height)};
  };
  const std::uint64_t columns = recipe.rows * recipe.positions / height;
  Plot plot{has_chains ? "chain" : "tree", has_chains ? "step" : "leaf",
            fmt::format("unset grid\nset xrange [-1:{}]\nset yrange [{}:{}]", columns,
                        -0.04 * static_cast<double>(height) - 0.3, 1.04 * static_cast<double>(height) - 0.7)};
  if (height < recipe.positions) {
    plot.x_label = fmt::format("leaf / {}", height);
    plot.y_label = fmt::format("leaf mod {}", height);
  }
  const bool shows_known = !recipe.records_are_partial && explanation.known.size() <= most_points;
  if (shows_known) {
    Series known{has_chains ? "known, or reached by hashing on" : "opened by some query", Basis::measured, 5};
    for (Disclosure::Value value : explanation.known) {
      const std::uint64_t end = has_chains ? recipe.positions : value.position + 1;
      for (; value.position < end; ++value.position) known.points.push_back(place(value));
    }
    plot.series.push_back(std::move(known));
  }
  Series used{"used by the forgery", Basis::measured, 1};
  for (const Disclosure::Value& value : recipe.needs.values) used.points.push_back(place(value));
  plot.series.push_back(std::move(used));
  return {"key",
          fmt::format("The secret values of {}.{}", key_name(recipe.needs),
                      shows_known ? " Every one that the forgery uses was known."
                                  : " Only those that the forgery uses are drawn."),
          plot.script()};
}

Section key_section(const Explanation& explanation) {
  const ForgeryRecipe& recipe = explanation.recipe;
  const std::string key = key_name(recipe.needs);
  std::string text;
  if (is_made_of_chains(explanation)) {
    text = fmt::format(
        "With the randomizer {}, the forgery passes through {}. That key has {} hash chains of {} steps, and signs a "
        "value by showing one step of each. Anyone can hash on to a later step, so the forger needs an earlier or "
        "equal step of every chain.",
        to_hex(explanation.randomizer), key, recipe.rows, recipe.positions);
  } else {
    text = fmt::format(
        "The message and the randomizer {} hash to a digest. It selects {} and {} secret leaves, from {} of {} leaves. "
        "A signature must open exactly those.",
        to_hex(explanation.randomizer), key, recipe.needs.values.size(),
        recipe.rows == 1 ? "one tree" : fmt::format("{} trees", recipe.rows), whole_count(recipe.positions));
  }
  return {"What it needs", {text}, {key_figure(explanation)}};
}

Section sources_section(const Explanation& explanation) {
  const bool has_chains = is_made_of_chains(explanation);
  Table table{"sources",
              "The query whose signature supplied each part. Trees, chains and queries count from 0.",
              {"tree", "leaf", "query", "its message, in hex"}};
  if (has_chains) table.columns = {"chain", "step needed", "step shown", "query", "its message, in hex"};
  std::set<std::uint64_t> queries;
  for (const ValueSource& source : explanation.sources) {
    queries.insert(source.query);
    std::vector<Cell> row = {index_cell(source.needed.row), index_cell(source.needed.position)};
    if (has_chains) row.push_back(index_cell(source.shown));
    row.push_back(index_cell(source.query));
    row.emplace_back(source.message ? to_hex(*source.message) : "in the capture");
    table.rows.push_back(std::move(row));
  }
  return {"Where each part came from",
          {fmt::format("The {} {} came from {} signature{}. All that lies above this key is the same in every valid "
                       "signature that passes through it, so the forger copied that from one.",
                       explanation.sources.size(), has_chains ? "chain nodes" : "leaves", queries.size(),
                       queries.size() == 1 ? "" : "s")},
          {},
          {std::move(table)}};
}

Section coverage_section(const Explanation& explanation) {
  constexpr std::size_t most_rows = 8;
  const std::vector<CoveragePoint>& coverage = explanation.coverage;
  const bool knows_share = !explanation.recipe.records_are_partial;
  const auto needed = static_cast<double>(explanation.sources.size());
  Series of_needed{"of what the forgery needs", Basis::computed, 1, {{0, 0}}};
  Series of_key{"of the whole key", Basis::computed, 0, {{0, 0}}};
  const auto step_up = [](Series& series, std::uint64_t queries, double share) {
    series.points.push_back({static_cast<double>(queries), series.points.back().y});
    series.points.push_back({static_cast<double>(queries), 100 * share});
  };
  Table table{"coverage", "What was known as the queries went on.", {"after queries", "of what the forgery needs"}};
  if (knows_share) table.columns.emplace_back("of the whole key");
  const std::size_t stride = coverage.size() / most_rows + 1;
  for (std::size_t i = 0; i < coverage.size(); ++i) {
    const CoveragePoint& point = coverage[i];
    step_up(of_needed, point.queries, static_cast<double>(point.needed_known) / needed);
    step_up(of_key, point.queries, point.share_known);
    if ((coverage.size() - 1 - i) % stride != 0) continue;
    table.rows.push_back(
        {count_cell(static_cast<double>(point.queries)), fmt::format("{} of {}", point.needed_known, needed)});
    if (knows_share) table.rows.back().push_back(fixed_cell(100 * point.share_known, 1, "%"));
  }
  Plot plot{"queries", "percent known", "set yrange [0:102]", {of_needed}};
  if (knows_share) plot.series.push_back(of_key);
  const std::string text =
      knows_share ? fmt::format("{} recorded signatures showed values of this key, and left {:.1f}% of it known.",
                                whole_count(explanation.signatures_on_key), 100 * coverage.back().share_known)
                  : "This attack records only the leaves that a target needs, so the rest of the key is not counted.";
  return {"How coverage grew",
          {text},
          {{"coverage", "The share of the secret values that was known.", plot.script()}},
          {std::move(table)}};
}

}  // namespace

std::string key_name(const Disclosure& disclosure) {
  if (!disclosure.instance) return "the repeated message's few-time key";
  return disclosure.kind == Disclosure::Kind::chains
             ? fmt::format("WOTS+ key {} of layer {}", *disclosure.instance, disclosure.layer)
             : fmt::format("few-time key {}", *disclosure.instance);
}

Document explained_forgery(const Explanation& explanation) {
  return {fmt::format("How forgery {} was made", explanation.target),
          {forgery_section(explanation), key_section(explanation), sources_section(explanation),
           coverage_section(explanation)}};
}

}  // namespace forsmith::report
