#include "schemes/picnic/ciphers.hpp"

namespace forsmith::picnic {
namespace {

template <auto Build, auto... Arguments>
const Circuit& built_once() {
  static const Circuit circuit = Build(Arguments...);
  return circuit;
}

template <std::size_t BlockBits, std::size_t Sboxes, std::size_t Rounds>
constexpr Cipher lowmc_cipher(std::string_view name) {
  constexpr LowMcShape shape{.block_bits = BlockBits, .sboxes = Sboxes, .rounds = Rounds};
  return {.name = name,
          .block_bits = BlockBits,
          .and_gates = 3 * Sboxes * Rounds,
          .sbox = Sbox::lowmc,
          .constants_added_by = ConstantsAddedBy::party_zero,
          .circuit = built_once<build_lowmc_circuit, shape>};
}

constexpr Cipher lightweight_cipher(std::string_view name, std::size_t and_gates, Sbox sbox,
                                    const Circuit& (*circuit)()) {
  return {.name = name,
          .block_bits = 128,
          .and_gates = and_gates,
          .sbox = sbox,
          .constants_added_by = ConstantsAddedBy::every_party,
          .circuit = circuit};
}

}  // namespace

constinit const Cipher lowmc_l1 = lowmc_cipher<128, 10, 20>("lowmc-128-10-20");
constinit const Cipher lowmc_l3 = lowmc_cipher<192, 10, 30>("lowmc-192-10-30");
constinit const Cipher lowmc_l5 = lowmc_cipher<256, 10, 38>("lowmc-256-10-38");
constinit const Cipher lowmc_l1_full = lowmc_cipher<129, 43, 4>("lowmc-129-43-4");
constinit const Cipher lowmc_l3_full = lowmc_cipher<192, 64, 4>("lowmc-192-64-4");
constinit const Cipher lowmc_l5_full = lowmc_cipher<255, 85, 4>("lowmc-255-85-4");
constinit const Cipher reduced_skinny =
    lightweight_cipher("skinny", 768, Sbox::skinny, built_once<build_skinny_circuit, Sbox::skinny>);
constinit const Cipher reduced_skinny_figure2 = lightweight_cipher(
    "skinny-fig2", 768, Sbox::skinny_figure2, built_once<build_skinny_circuit, Sbox::skinny_figure2>);
constinit const Cipher reduced_ascon = lightweight_cipher("ascon", 800, Sbox::ascon, built_once<build_ascon_circuit>);

}  // namespace forsmith::picnic
