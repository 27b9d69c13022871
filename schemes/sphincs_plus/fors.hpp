#pragma once

#include <cstdint>
#include <span>

#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith::sphincs_plus {

/// FIPS 205, Algorithm 16: writes a tree signature for each of `leaves`, and returns the trees' roots.
Bytes fors_sign(const HashSuite& suite, ByteView sk_seed, const Position& instance,
                std::span<const std::uint32_t> leaves, std::uint8_t* out);

/// FIPS 205, Algorithm 17, as far as the nodes that lie so many levels above the leaves.
[[nodiscard]] Bytes fors_nodes(const HashSuite& suite, const Position& instance, std::span<const std::uint32_t> leaves,
                               const std::uint8_t* signature, unsigned levels);

[[nodiscard]] inline Bytes fors_roots(const HashSuite& suite, const Position& instance,
                                      std::span<const std::uint32_t> leaves, const std::uint8_t* signature) {
  return fors_nodes(suite, instance, leaves, signature, suite.parameters().a);
}

/// Writes the lowest `levels` nodes of a leaf's path, from the 2^levels packed secrets of the subtree that holds it.
void fors_path_from_secrets(const HashSuite& suite, const Position& instance, unsigned tree, std::uint32_t leaf,
                            unsigned levels, ByteView secrets, std::uint8_t* path);

/// The hash of the first k roots.
[[nodiscard]] Bytes fors_public_key(const HashSuite& suite, const Position& instance, ByteView roots);

}  // namespace forsmith::sphincs_plus
