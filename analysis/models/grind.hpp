#pragma once

#include "analysis/cost/grind.hpp"
#include "analysis/family.hpp"

namespace forsmith {

inline constexpr AttackFacts grind_facts = {.name = "grind",
                                            .assumption = "the forger sees the signatures, on any messages",
                                            .source = "the designers' subset bound"};

/// The formulas by which one kind of few-time key gives way to `grind`.
struct GrindLaw {
  /// Chooses how many instances to watch.
  std::function<Forecast(const ForsShape&, const GrindCosts&)> plan;
  std::function<Forecast(const ForsShape&, const GrindCosts&, unsigned watched_bits)> plan_watching;
  std::function<bool(const ForsShape&, const GrindCosts&, unsigned watched_bits, double queries,
                     double success_per_try)>
      worth_querying;
  /// The cost, in tries, of sending, storing and folding one record.
  double record_cost = 0;
};

/// `grind` against these keys, bounded by their subset bits.
[[nodiscard]] KnownAttack known_grind(const FewTimeAnalysis& keys, const GrindLaw& law, Applicability applicability);

/// Adds to a plan of queries and tries what they cost on such keys.
[[nodiscard]] Forecast grind_forecast(const Forecast& plan, const FewTimeShape& shape, double query_cost);

}  // namespace forsmith
