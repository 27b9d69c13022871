#pragma once

#include <vector>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/kernels/backend.hpp"

namespace forsmith {

/// Ascon-Hash v1.2, squeezed as far as is asked.
[[nodiscard]] HashFunction ascon_hash(Backend backend = Backend::fastest);
[[nodiscard]] std::vector<Backend> ascon_backends();

}  // namespace forsmith
