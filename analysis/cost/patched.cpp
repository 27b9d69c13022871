#include "analysis/cost/patched.hpp"

#include <cmath>

namespace forsmith {

PatchedCosts default_patched_costs(const sphincs_plus::Parameters& set) {
  // A tree of t leaves takes t secrets, t leaf hashes and about t inner nodes. Checking its path takes a more hashes.
  return {.query = set.fors_trees() * (3 * std::exp2(set.a) + set.a)};
}

}  // namespace forsmith
