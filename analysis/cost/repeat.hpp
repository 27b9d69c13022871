#pragma once

#include "analysis/cost/patched.hpp"
#include "analysis/cost/plan.hpp"

namespace forsmith {

// `repeat` has a hedged signer sign one message many times. That is `grind` on a key with a single instance.

/// -log2 of the mean chance of one try, after `signatures` on one message.
double repeat_bits(const sphincs_plus::Parameters& set, double signatures);

Forecast plan_repeat(const sphincs_plus::Parameters& set, const PatchedCosts& costs);

/// `success_per_try` is the product of each tree's revealed share, the extra tree included.
bool worth_repeating(const sphincs_plus::Parameters& set, const PatchedCosts& costs, double queries,
                     double success_per_try);

}  // namespace forsmith
