#pragma once

#include <vector>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/kernels/backend.hpp"

namespace forsmith {

/// SKINNY-tk3-Hash, squeezed as far as is asked: 16 bytes of the state, then 16 more after each further update.
[[nodiscard]] HashFunction skinny_hash(Backend backend = Backend::fastest);
[[nodiscard]] std::vector<Backend> skinny_backends();

}  // namespace forsmith
