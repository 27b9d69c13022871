#pragma once

#include <vector>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/kernels/backend.hpp"

namespace forsmith {

// Haraka v2 with its published round keys. To use others, point a function's `constants` at them.

constexpr std::size_t haraka_key_bytes = 640;

/// Of exactly 32 bytes.
[[nodiscard]] HashFunction haraka256(Backend backend = Backend::fastest);
/// Of up to 64 bytes, padded with zeros.
[[nodiscard]] HashFunction haraka512(Backend backend = Backend::fastest);
/// HarakaS, the sponge that SPHINCS+ makes of the 512-bit permutation.
[[nodiscard]] HashFunction haraka_sponge(Backend backend = Backend::fastest);
[[nodiscard]] std::vector<Backend> haraka_backends();

}  // namespace forsmith
