#include "analysis/cost/patched.hpp"

#include <cmath>

namespace forsmith {

PatchedCosts default_patched_costs(const sphincs_plus::Parameters& set) {
  return {.query = set.fors_trees() * (3 * std::exp2(set.a) + set.a)};
}

}  // namespace forsmith
