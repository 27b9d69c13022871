#pragma once

#include <cstddef>
#include <cstdint>

#include "schemes/sphincs256/suite.hpp"

namespace forsmith::sphincs256 {

// WOTS+ with w = 16, whose chain ends an L-tree compresses into a leaf of the hypertree.

/// Writes the leaves of the keys with these packed seeds.
void wots_leaves(const Suite& suite, const Secrets& secrets, ByteView seeds, std::uint8_t* out);

/// The key with seed i signs `values[i]`.
void wots_sign(const Suite& suite, const Secrets& secrets, ByteView seeds, Rows values, OutRows out);

/// Replaces the signed value in `node` with the leaf that the signature leads to.
void wots_leaf_from_signature(const Suite& suite, const std::uint8_t* signature, std::uint8_t* node);

}  // namespace forsmith::sphincs256
