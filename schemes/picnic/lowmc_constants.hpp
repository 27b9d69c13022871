#pragma once

#include <cstddef>
#include <vector>

#include "schemes/picnic/bit_vector.hpp"

namespace forsmith::picnic {

inline constexpr std::size_t max_block_bits = 256;

struct LowMcShape {
  std::size_t block_bits;
  std::size_t sboxes;  ///< In each round.
  std::size_t rounds;
};

struct LowMcConstants {
  using Vector = BitVector<max_block_bits>;
  using Matrix = std::vector<Vector>;

  std::vector<Matrix> linear_layers;    ///< L_1 to L_r.
  std::vector<Vector> round_constants;  ///< C_1 to C_r.
  std::vector<Matrix> key_matrices;     ///< K_0 to K_r.
};

/// Draws the constants from the self-shrinking Grain register, in the order of LowMC's designers.
LowMcConstants generate_lowmc_constants(const LowMcShape& shape);

}  // namespace forsmith::picnic
