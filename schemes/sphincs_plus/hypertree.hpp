#pragma once

#include <cstdint>

#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith::sphincs_plus {

/// PK.root (FIPS 205, Algorithm 18).
[[nodiscard]] Bytes hypertree_root(const HashSuite& suite, ByteView sk_seed);

/// FIPS 205, Algorithm 12, for the lowest `layers` layers. Returns the root of the last.
Bytes hypertree_sign(const HashSuite& suite, ByteView sk_seed, const Position& instance, ByteView value,
                     unsigned layers, ByteSpan out);

/// FIPS 205, Algorithm 11: the root that one layer of a signature leads to. Empty if the encoding rejects the layer.
[[nodiscard]] Bytes subtree_root_from_signature(const HashSuite& suite, const Position& key, ByteView value,
                                                ByteView layer);

/// The same, as far as the node that lies so many levels above the leaf.
[[nodiscard]] Bytes subtree_node_from_signature(const HashSuite& suite, const Position& key, ByteView value,
                                                ByteView layer, unsigned levels);

/// FIPS 205, Algorithm 13: the same through all the layers.
[[nodiscard]] Bytes hypertree_root_from_signature(const HashSuite& suite, const Position& instance, ByteView value,
                                                  ByteView layers);

}  // namespace forsmith::sphincs_plus
