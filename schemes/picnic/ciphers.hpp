#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "schemes/picnic/circuit.hpp"
#include "schemes/picnic/lowmc_constants.hpp"

namespace forsmith::picnic {

enum class Sbox : std::uint8_t { lowmc, skinny, skinny_figure2, ascon };

/// The 16 ASCII characters that the lightweight circuits use as tweak or nonce.
inline constexpr std::string_view fixed_nonce = "0001020304050607";

Circuit build_lowmc_circuit(const LowMcShape& shape);
Circuit build_skinny_circuit(Sbox sbox);
Circuit build_ascon_circuit();

/// Which parties add a circuit's constants and plaintext to their shares. Both ways are correct, because the XOR of
/// three copies equals one copy.
enum class ConstantsAddedBy : std::uint8_t { party_zero, every_party };

/// A one-way function whose key a Picnic signature proves knowledge of.
struct Cipher {
  std::string_view name;
  std::size_t block_bits;
  std::size_t and_gates;
  Sbox sbox;
  ConstantsAddedBy constants_added_by;
  const Circuit& (*circuit)();  ///< Built on first use.
};

extern const Cipher lowmc_l1;
extern const Cipher lowmc_l3;
extern const Cipher lowmc_l5;
extern const Cipher lowmc_l1_full;
extern const Cipher lowmc_l3_full;
extern const Cipher lowmc_l5_full;
extern const Cipher reduced_skinny;
extern const Cipher reduced_skinny_figure2;
extern const Cipher reduced_ascon;

inline constexpr std::array all_ciphers{&lowmc_l1,      &lowmc_l3,      &lowmc_l5,       &lowmc_l1_full,
                                        &lowmc_l3_full, &lowmc_l5_full, &reduced_skinny, &reduced_skinny_figure2,
                                        &reduced_ascon};

}  // namespace forsmith::picnic
