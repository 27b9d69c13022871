#pragma once

#include <array>
#include <cstddef>

/// The non-linear step of each circuit, over any type of bit. `Logic` gives `multiply(p, q)` and `constant(value)`: on
/// forms it builds the circuit, and on plain bits it measures the S-box. Index 0 is the least significant bit.
namespace forsmith::picnic {

template <class Logic, class Bit>
std::array<Bit, 3> lowmc_sbox(Logic& logic, const std::array<Bit, 3>& input) {
  const auto& [c, b, a] = input;
  const Bit ab = logic.multiply(a, b);
  const Bit bc = logic.multiply(b, c);
  const Bit ca = logic.multiply(c, a);
  return {a ^ b ^ c ^ ab, a ^ b ^ ca, a ^ bc};
}

/// What the program behind ePrint 2021/1298 puts in place of SKINNY's S-box.
template <class Logic, class Bit>
std::array<Bit, 8> skinny_sbox(Logic& logic, const std::array<Bit, 8>& b) {
  const Bit low = b[3] ^ b[2] ^ b[1] ^ logic.multiply(b[2], b[3]);
  const Bit high = b[7] ^ b[6] ^ b[5] ^ logic.multiply(b[6], b[7]);
  return {b[5], b[3], low, high, b[6], b[7], b[1], b[2]};
}

/// What that paper's figure 2 prints instead.
template <class Logic, class Bit>
std::array<Bit, 8> skinny_figure2_sbox(Logic& logic, std::array<Bit, 8> b) {
  b[0] = logic.multiply(b[2], b[3]);
  b[4] = logic.multiply(b[6], b[7]);
  return b;
}

template <class Bit, std::size_t Width>
using AsconWords = std::array<std::array<Bit, Width>, 5>;

/// Ascon's substitution layer as that program has it: one AND gate a nibble where Ascon has four.
template <class Logic, class Bit, std::size_t Width>
void ascon_substitute(Logic& logic, AsconWords<Bit, Width>& x) {
  const auto add = [](std::array<Bit, Width>& target, const std::array<Bit, Width>& source) {
    for (std::size_t bit = 0; bit < Width; ++bit) target[bit] ^= source[bit];
  };
  const auto invert = [&](std::array<Bit, Width>& word) {
    for (Bit& bit : word) bit ^= logic.constant(true);
  };

  add(x[0], x[4]);
  add(x[4], x[3]);
  add(x[2], x[1]);
  AsconWords<Bit, Width> t = x;
  for (std::size_t i = 0; i < 5; ++i) {
    invert(t[i]);
    for (std::size_t low = 0; low < Width; low += 4) {
      t[i][low] =
          t[i][low + 3] ^ t[i][low + 2] ^ t[i][low + 1] ^ logic.multiply(t[i][low + 2], x[(i + 1) % 5][low + 3]);
    }
  }
  for (std::size_t i = 0; i < 5; ++i) add(x[i], t[(i + 1) % 5]);
  add(x[1], x[0]);
  add(x[0], x[4]);
  add(x[3], x[2]);
  invert(x[2]);
}

}  // namespace forsmith::picnic
