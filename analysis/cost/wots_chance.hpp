#pragma once

#include <span>
#include <vector>

#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith {

/// The exact chance that a random value can be signed from revealed chain nodes. `lowest` holds, for each chain, the
/// least of the `wots_digits` that the key has signed.
double wots_signable_chance(const sphincs_plus::Parameters& set, std::span<const unsigned> lowest);

/// A share of keys whose signable chances are about equal.
struct WotsKeyClass {
  double weight;
  double log_chance;  ///< Natural logarithm of their mean
};

/// How that chance is distributed over keys that have each signed `uses` random values, from low to high. It is
/// simulated from a fixed seed, drawing extra samples from the rare weak keys that carry the mean.
std::vector<WotsKeyClass> wots_key_classes(const sphincs_plus::Parameters& set, unsigned uses);

}  // namespace forsmith
