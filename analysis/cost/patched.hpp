#pragma once

#include <limits>

#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith {

/// What an attack on a patched scheme pays and may spend.
struct PatchedCosts {
  double query = 1;  ///< In units of one offline try
  double targets = 1;
  double max_queries = std::numeric_limits<double>::infinity();
};

/// One target, where a try costs one hash and a query costs the signer's FORS trees and the check of their paths.
PatchedCosts default_patched_costs(const sphincs_plus::Parameters& set);

}  // namespace forsmith
