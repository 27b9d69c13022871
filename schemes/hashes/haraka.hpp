#pragma once

#include <vector>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/kernels/backend.hpp"

namespace forsmith {

// Haraka v2 with its published round keys. To use others, point a function's `constants` at them.

constexpr std::size_t haraka_key_bytes = 640;

/// The input is exactly 32 bytes.
[[nodiscard]] HashFunction haraka256(Backend backend = Backend::fastest);
/// The input is at most 64 bytes, and is padded with zeros.
[[nodiscard]] HashFunction haraka512(Backend backend = Backend::fastest);
/// HarakaS, the sponge that SPHINCS+ makes of the 512-bit permutation.
[[nodiscard]] HashFunction haraka_sponge(Backend backend = Backend::fastest);
[[nodiscard]] std::vector<Backend> haraka_backends();

}  // namespace forsmith
