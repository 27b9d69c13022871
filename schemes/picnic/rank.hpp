#pragma once

#include <cstddef>
#include <span>

#include "schemes/picnic/bit_vector.hpp"

namespace forsmith::picnic {

/// The rank of a matrix of up to 256 columns.
[[nodiscard]] std::size_t rank_of(std::span<const BitVector<256>> rows);

}  // namespace forsmith::picnic
