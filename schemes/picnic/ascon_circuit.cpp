#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "schemes/picnic/ciphers.hpp"
#include "schemes/picnic/circuit_builder.hpp"
#include "schemes/picnic/sboxes.hpp"

namespace forsmith::picnic {
namespace {

using AsconState = AsconWords<Form, 64>;
using AsconWord = AsconState::value_type;

void add_constant(AsconWord& word, std::uint64_t value) {
  for (std::size_t bit = 0; bit < 64; ++bit) word[bit].add(variable::one, ((value >> bit) & 1) != 0);
}

/// Adds the first or second half of the key or plaintext, read big endian.
void add_input(AsconWord& word, Form (*input_bit)(std::size_t), std::size_t half) {
  for (std::size_t i = 0; i < 64; ++i) word[63 - i] ^= input_bit((64 * half) + i);
}

/// Rounds `first` to `first + count - 1` of Ascon's twelve.
void run_ascon_rounds(CircuitBuilder& builder, AsconState& x, unsigned first, unsigned count) {
  constexpr std::array<std::array<std::size_t, 2>, 5> rotations{{{19, 28}, {61, 39}, {1, 6}, {10, 17}, {7, 41}}};
  for (unsigned round = first; round < first + count; ++round) {
    add_constant(x[2], ((15 - round) * 16) + round);
    ascon_substitute(builder, x);
    for (std::size_t i = 0; i < x.size(); ++i) {
      const AsconWord old = x[i];
      for (const std::size_t rotation : rotations[i]) {
        for (std::size_t bit = 0; bit < 64; ++bit) x[i][bit] ^= old[(bit + rotation) % 64];
      }
    }
  }
}

}  // namespace

Circuit build_ascon_circuit() {
  CircuitBuilder builder(128);
  AsconState x;
  add_constant(x[0], 0x80400c0600000000);
  for (std::size_t half = 0; half < 2; ++half) add_input(x[1 + half], CircuitBuilder::key_bit, half);
  for (std::size_t i = 0; i < fixed_nonce.size(); ++i) {
    add_constant(x[3 + (i / 8)], static_cast<std::uint64_t>(fixed_nonce[i]) << (56 - (8 * (i % 8))));
  }
  run_ascon_rounds(builder, x, 0, 4);
  for (std::size_t half = 0; half < 2; ++half) add_input(x[3 + half], CircuitBuilder::key_bit, half);

  std::vector<Form> outputs;
  for (std::size_t half = 0; half < 2; ++half) {
    add_input(x[0], CircuitBuilder::plaintext_bit, half);
    outputs.insert(outputs.end(), x[0].rbegin(), x[0].rend());
    // The second time, these rounds cannot change the output, but their gates are part of every transcript.
    run_ascon_rounds(builder, x, 6, 3);
  }
  return std::move(builder).finish(outputs);
}

}  // namespace forsmith::picnic
