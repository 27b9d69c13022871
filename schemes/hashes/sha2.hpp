#pragma once

#include <vector>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/kernels/backend.hpp"

namespace forsmith {

[[nodiscard]] HashFunction sha256(Backend backend = Backend::fastest);
[[nodiscard]] HashFunction sha512(Backend backend = Backend::fastest);
/// Those of SHA-256. SHA-512 has no kernel for `sha-ni`, and uses AVX2 there.
[[nodiscard]] std::vector<Backend> sha2_backends();

}  // namespace forsmith
