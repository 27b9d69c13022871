#pragma once

#include "analysis/family.hpp"
#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith {

/// Adds what the set's hash family and addresses limit it to, with the caveats, and what its designers claim.
void add_sphincs_plus_strength(const sphincs_plus::Parameters& set, Analysis& analysis);

/// The attack on a set whose FORS leaves outnumber its addresses. Nothing for any other set.
[[nodiscard]] std::optional<KnownAttack> known_repeated_addresses(const sphincs_plus::Parameters& set, ForsShape shape);

}  // namespace forsmith
