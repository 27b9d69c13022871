#pragma once

#include <cstdint>

#include "schemes/sphincs256/suite.hpp"

namespace forsmith::sphincs256 {

/// The WOTS+ key of layer 0 that signs for this HORST instance.
[[nodiscard]] Position bottom_key(const Parameters& set, std::uint64_t instance);

[[nodiscard]] Bytes hypertree_root(const Suite& suite, const Secrets& secrets);

/// The first half of signing, which needs no message: writes the path of every layer, and returns the layers' roots.
[[nodiscard]] Bytes write_hypertree_paths(const Suite& suite, const Secrets& secrets, std::uint64_t instance,
                                          std::uint8_t* layers);

/// The second half: each layer signs the root below it. `roots` starts with HORST's.
void write_hypertree_signatures(const Suite& suite, const Secrets& secrets, std::uint64_t instance, ByteView roots,
                                std::uint8_t* layers);

/// Replaces the HORST root in `node` with the root that the layers of a signature lead to.
void climb_hypertree(const Suite& suite, std::uint64_t instance, const std::uint8_t* layers, std::uint8_t* node);

}  // namespace forsmith::sphincs256
