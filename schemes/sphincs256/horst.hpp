#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "schemes/sphincs256/suite.hpp"

namespace forsmith::sphincs256 {

// A HORST signature is the crown, the 2^x nodes of one level near the root, and then an opening for each of k leaves:
// its secret and its path up to the crown.

/// Writes the signature that reveals these leaves, and returns the root.
[[nodiscard]] Bytes horst_sign(const Suite& suite, const Secrets& secrets, std::uint64_t instance,
                               std::span<const std::uint32_t> leaves, std::uint8_t* out);

/// The root above the crown, unless an opening does not lead to the crown.
[[nodiscard]] std::optional<Bytes> horst_root(const Suite& suite, std::span<const std::uint32_t> leaves,
                                              const std::uint8_t* signature);

}  // namespace forsmith::sphincs256
