#pragma once

#include <vector>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/kernels/backend.hpp"

namespace forsmith {

[[nodiscard]] HashFunction shake128(Backend backend = Backend::fastest);
[[nodiscard]] HashFunction shake256(Backend backend = Backend::fastest);
[[nodiscard]] std::vector<Backend> shake_backends();

}  // namespace forsmith
