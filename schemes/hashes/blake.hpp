#pragma once

#include "schemes/hashes/row_hash.hpp"
#include "schemes/kernels/backend.hpp"

namespace forsmith {

/// The SHA-3 finalist, not BLAKE2.
[[nodiscard]] HashFunction blake256(Backend backend = Backend::fastest);
[[nodiscard]] HashFunction blake512(Backend backend = Backend::fastest);

}  // namespace forsmith
