#pragma once

// The smallest SPHINCS+ parameters that meet a requirement. Link forsmith::analysis.
//
//   SearchRequest                The requirement, and limits on size and cost.
//   search_parameters(request)   The sets that meet it, as `FoundSet`s, with the smallest signature first.
//   set_costs()                  The costs that a request can limit, or draw a Pareto front over.

#include "analysis/parameter_search.hpp"
#include "types.hpp"

namespace forsmith {

/// So much security must be left after so many signatures.
[[nodiscard]] inline Requirement requirement(SecurityBits bits, SignatureCount signatures) {
  return {.bits = bits.value(), .signatures = signatures.value()};
}

}  // namespace forsmith
