#pragma once

#include <optional>

#include "analysis/family.hpp"
#include "analysis/models/grind.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith {

/// SLH-DSA and SPHINCS+ 3.1, with or without WOTS+C and FORS+C.
[[nodiscard]] std::optional<Analysis> analyse_sphincs_plus(const Scheme& scheme);

// The families that replace a part of SPHINCS+ build their analysis from the functions below.

/// The bounds, hash counts and few-time keys of the scheme, with no attacks yet.
[[nodiscard]] Analysis sphincs_plus_outline(const sphincs_plus::SphincsPlus& scheme);
[[nodiscard]] GrindLaw fors_grind_law(unsigned h);

}  // namespace forsmith
