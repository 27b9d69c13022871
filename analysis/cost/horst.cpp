#include "analysis/cost/horst.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "analysis/cost/crossing.hpp"
#include "analysis/cost/mixture.hpp"
#include "analysis/cost/uses.hpp"

namespace forsmith {
namespace {

/// Section 3.2 of the SPHINCS paper: a key used u times has revealed at most u·k of its t leaves, so k random leaves
/// are all revealed with a chance of at most (u·k / t)^k.
double horst_paper_bits(const ForsShape& shape, double uses) {
  return std::max(0.0, shape.k * (shape.a - std::log2(uses * shape.k)));
}

/// For each use count, from the highest down: the chance that some instance has at least that many.
std::vector<HorstUse> horst_tail(const ForsShape& shape, double signatures) {
  // The table goes on until fewer than one key in 2^160 has so busy an instance.
  constexpr double rarest_bits = 160;
  std::map<double, double, std::greater<>> log_chances;
  walk_use_counts(shape.h, signatures, [&](double uses, double log_chance) {
    if (uses > 0) log_chances[uses] = log_chance;
    return log_chance > -(shape.h + rarest_bits) * std::numbers::ln2;
  });
  std::vector<HorstUse> tail;
  double share = 0;
  for (const auto& [uses, log_chance] : log_chances) {
    share = std::min(1.0, share + std::exp(log_chance));
    // `share` is the chance for one instance. The 2^h instances are taken as independent.
    const double chance = uses == 1 ? 1 : -std::expm1(std::exp2(shape.h) * std::log1p(-share));
    tail.push_back({uses, std::log2(chance), horst_paper_bits(shape, uses)});
    if (chance > 0.5) break;
  }
  return tail;
}

/// The forger takes the watched instance with the largest revealed share s, and a try succeeds with chance s^k. An
/// instance with u uses has had u·k leaves drawn from its one tree. The share is taken as log-normal, so the power
/// multiplies the deviation of its logarithm by k.
double log_horst_success(const ForsShape& shape, unsigned watched_bits, double queries, double probability) {
  const double log_negligible = -(watched_bits + 16.0) * std::numbers::ln2;
  ChanceMixture instances;
  walk_use_counts(shape.h, queries, [&](double uses, double log_chance) {
    if (uses > 0) {
      const double draws = uses * shape.k;
      const double spread = std::sqrt(std::log1p(revealed_relative_variance(shape.a, draws))) * shape.k;
      const double log_median = shape.k * log_leaf_revealed(shape.a, draws);
      instances.add(std::exp(log_chance), log_median + spread * spread / 2, spread);
    }
    return log_chance > log_negligible;
  });
  return std::min(0.0, instances.log_best_quantile(std::exp2(watched_bits), probability));
}

/// The rule of `grind` on FORS: a query pays if it saves more tries than it costs.
bool horst_query_pays(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits, double queries,
                      double log_success) {
  if (queries < 1 || std::isinf(log_success)) return true;
  // The best instance changes by leaps, so its growth is taken over a wide step.
  const double more = std::ceil(queries / 4);
  const double growth = (log_horst_success(shape, watched_bits, queries + more, 0.5) -
                         log_horst_success(shape, watched_bits, queries, 0.5)) /
                        more;
  return log_success < 0 && std::log(costs.targets * -std::expm1(-std::max(growth, 1 / queries))) - log_success >
                                std::log(recorded_query_cost(shape, costs, watched_bits));
}

GrindModel horst_model(const ForsShape& shape, const GrindCosts& costs) {
  return [=](unsigned watched_bits) {
    return StoppingModel{
        .log_success = [=](double queries,
                           double luck) { return log_horst_success(shape, watched_bits, queries, luck); },
        .worth_querying =
            [=](double queries, double log_success) {
              return horst_query_pays(shape, costs, watched_bits, queries, log_success);
            },
        .max_queries = std::min(costs.max_queries, shape.saturation()),
        .targets = costs.targets,
        // The best instance gains k leaves at a time, which lies between smooth growth and rare leaps.
        .leap = 0.5};
  };
}

/// For its memory, an instance is one tree.
ForsShape as_one_tree(const ForsShape& shape) { return {shape.h, 1, shape.a}; }

}  // namespace

std::vector<HorstUse> horst_by_uses(const ForsShape& shape, double signatures) {
  constexpr std::size_t most_rows = 24;
  std::vector<HorstUse> rows = horst_tail(shape, signatures);
  std::ranges::reverse(rows);
  rows.resize(std::min(rows.size(), most_rows));
  return rows;
}

double horst_subset_bits(const ForsShape& shape, double signatures) {
  const std::vector<HorstUse> tail = horst_tail(shape, signatures);
  return tail.empty() ? horst_paper_bits(shape, 1) : tail.back().bits;
}

double horst_log2_signatures_at(const ForsShape& shape, double bits) {
  const auto is_below = [&](double signatures) { return horst_subset_bits(shape, signatures) < bits; };
  return std::log2(first_count_where(is_below, shape.saturation(), 1e-4));
}

Forecast plan_horst_grind(const ForsShape& shape, const GrindCosts& costs) {
  return plan_horst_grind(shape, costs, cheapest_watched_bits(as_one_tree(shape), costs, horst_model(shape, costs)));
}

Forecast plan_horst_grind(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits) {
  return plan_watching(as_one_tree(shape), costs, horst_model(shape, costs), watched_bits);
}

bool worth_querying_horst(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits, double queries,
                          double success_per_try) {
  return has_room_to_query(shape, costs, watched_bits, queries) &&
         horst_query_pays(shape, costs, watched_bits, queries, std::log(success_per_try));
}

}  // namespace forsmith
