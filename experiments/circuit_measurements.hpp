#pragma once

#include <cstddef>
#include <cstdint>

#include "schemes/picnic/ciphers.hpp"
#include "schemes/scheme.hpp"

namespace forsmith::picnic {

/// How far a cipher is from a random function. All but the S-box's figures come from random samples.
struct CircuitMeasurements {
  std::size_t sbox_inputs = 0;    ///< For Ascon, the S-box is one nibble of each of the five words.
  std::size_t sbox_outputs = 0;   ///< The size of its image.
  std::size_t dead_key_bits = 0;  ///< Flipping one never changed the output.
  std::size_t dead_plaintext_bits = 0;
  double key_avalanche = 0;  ///< The mean share of output bits that flipping one key bit changes; ideally a half.
  double plaintext_avalanche = 0;
  std::size_t affine_outputs = 0;  ///< The independent sums of output bits that are affine in the key.
};

/// The cipher whose key a scheme proves knowledge of. Null if it has none.
[[nodiscard]] const Cipher* cipher_of(const Scheme& scheme);

/// Flips every input bit under `samples` random keys and plaintexts. One seed gives one result.
CircuitMeasurements measure_circuit(const Cipher& cipher, std::uint64_t seed, std::size_t samples = 32);

}  // namespace forsmith::picnic
