#pragma once

#include "analysis/cost/patched.hpp"
#include "analysis/cost/plan.hpp"

namespace forsmith {

// `replay` looks for an R that gives the new message exactly the leaves of some old signature.

/// -log2 of the mean chance of one try, after `signatures`.
double replay_bits(const sphincs_plus::Parameters& set, double signatures);

Forecast plan_replay(const sphincs_plus::Parameters& set, const PatchedCosts& costs);

}  // namespace forsmith
