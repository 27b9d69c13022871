#pragma once

#include "internal/schemes/sphincs_plus/hypertree.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith::sphincs_plus {

inline Bytes hypertree_sign(const HashSuite& suite, ByteView sk_seed, const Position& instance, ByteView value,
                            unsigned layers, std::uint8_t* out) {
  return hypertree_sign(suite, sk_seed, instance, value, layers,
                        ByteSpan(out, layers * suite.parameters().layer_bytes()));
}

[[nodiscard]] inline Bytes hypertree_root_from_signature(const HashSuite& suite, const Position& instance,
                                                         ByteView value, const std::uint8_t* signature) {
  const Parameters& set = suite.parameters();
  return hypertree_root_from_signature(suite, instance, value, ByteView(signature, set.d * set.layer_bytes()));
}

}  // namespace forsmith::sphincs_plus
