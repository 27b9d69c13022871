#pragma once

#include "analysis/family.hpp"
#include "schemes/sphincs256/parameters.hpp"

namespace forsmith {

/// Adds what the set's hashes limit it to, with the caveats, and what its designers claim.
void add_sphincs256_strength(const sphincs256::Parameters& set, Analysis& analysis);

}  // namespace forsmith
