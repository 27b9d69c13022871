#pragma once

#include <span>
#include <vector>

#include "analysis/cost/wots_chance.hpp"

namespace forsmith {

/// `wots_signable_chance` for WOTS+C, where a try is a counter.
double constant_sum_signable_chance(const sphincs_plus::Parameters& set, std::span<const unsigned> lowest);

/// `wots_key_classes` for WOTS+C. It fits a normal law to the logarithm of simulated keys' chances. That overrates the
/// weakest keys a little, since the count of words grows ever more slowly with the room that a key leaves.
std::vector<WotsKeyClass> constant_sum_key_classes(const sphincs_plus::Parameters& set, unsigned uses);

}  // namespace forsmith
