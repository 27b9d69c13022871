#pragma once

#include <cstdint>

#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith::sphincs_plus {

/// PK.root (FIPS 205, Algorithm 18).
[[nodiscard]] Bytes hypertree_root(const HashSuite& suite, ByteView sk_seed);

/// FIPS 205, Algorithm 12, for the lowest `layers` layers. Returns the root of the last.
Bytes hypertree_sign(const HashSuite& suite, ByteView sk_seed, const Position& instance, ByteView value,
                     unsigned layers, std::uint8_t* out);

/// FIPS 205, Algorithm 13: the root that a signature leads to.
[[nodiscard]] Bytes hypertree_root_from_signature(const HashSuite& suite, const Position& instance, ByteView value,
                                                  const std::uint8_t* signature);

}  // namespace forsmith::sphincs_plus
