#pragma once

#include <vector>

#include "analysis/cost/grind.hpp"

namespace forsmith {

// HORST has one tree of 2^a leaves, of which a signature reveals k. The signer states the instance, so a forger
// takes the most revealed one. The shape's symbols are SPHINCS-256's.

/// A row of section 3.2 of the SPHINCS paper.
struct HorstUse {
  double uses = 0;
  /// log2 of the chance that some HORST key has that many uses or more.
  double log2_chance = 0;
  /// -log2 of the chance of one try against such a key, which reveals at most uses * k leaves.
  double bits = 0;
};

/// The first row is the largest use count that some key is more likely than not to reach. Rarer, higher counts follow.
std::vector<HorstUse> horst_by_uses(const ForsShape& shape, double signatures);

/// The cost at the largest use count that is more likely than not.
double horst_subset_bits(const ForsShape& shape, double signatures);

/// log2 of the first signature count at which that is below `bits`.
double horst_log2_signatures_at(const ForsShape& shape, double bits);

/// Like `plan_grind` and `worth_querying`. `success_per_try` is the best instance's revealed share, to the power k.
Forecast plan_horst_grind(const ForsShape& shape, const GrindCosts& costs);
Forecast plan_horst_grind(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits);
bool worth_querying_horst(const ForsShape& shape, const GrindCosts& costs, unsigned watched_bits, double queries,
                          double success_per_try);

}  // namespace forsmith
