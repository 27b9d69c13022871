#pragma once

#include <cstddef>

#include "analysis/family.hpp"

namespace forsmith {

/// What a hash-based scheme with nodes of so many bytes is meant to give.
[[nodiscard]] inline Bound node_preimage_bound(std::size_t node_bytes) {
  return constant_bound("generic", "the hash is ideal, so a preimage of an n-byte node must be searched for",
                        8.0 * static_cast<double>(node_bytes));
}

}  // namespace forsmith
