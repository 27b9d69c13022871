#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "schemes/picnic/ciphers.hpp"
#include "schemes/picnic/circuit_builder.hpp"
#include "schemes/picnic/sboxes.hpp"

namespace forsmith::picnic {
namespace {

using Cell = std::array<Form, 8>;  // Least significant bit first.
using Grid = std::array<Cell, 16>;

Cell constant_cell(unsigned value) {
  Cell cell;
  for (std::size_t bit = 0; bit < 8; ++bit) cell[bit] = CircuitBuilder::constant(((value >> bit) & 1) != 0);
  return cell;
}

Grid input_grid(Form (*input_bit)(std::size_t)) {
  Grid grid;
  for (std::size_t i = 0; i < 128; ++i) grid[i / 8][7 - (i % 8)] = input_bit(i);
  return grid;
}

void add_cell(Cell& target, const Cell& source) {
  for (std::size_t bit = 0; bit < 8; ++bit) target[bit] ^= source[bit];
}

/// TK1 is a one and 15 zero bytes, TK2 the fixed nonce and TK3 the key.
class Tweakey {
 public:
  Tweakey() {
    parts_[0][0] = constant_cell(1);
    for (std::size_t i = 0; i < 16; ++i) parts_[1][i] = constant_cell(static_cast<unsigned char>(fixed_nonce[i]));
    parts_[2] = input_grid(CircuitBuilder::key_bit);
  }

  void add_to(Grid& state) const {
    for (const Grid& part : parts_) {
      for (std::size_t i = 0; i < 8; ++i) add_cell(state[i], part[i]);
    }
  }

  void advance() {
    constexpr std::array<std::size_t, 16> source{9, 15, 8, 13, 10, 14, 12, 11, 0, 1, 2, 3, 4, 5, 6, 7};
    for (Grid& part : parts_) {
      const Grid old = part;
      for (std::size_t i = 0; i < 16; ++i) part[i] = old[source[i]];
    }
    for (std::size_t i = 0; i < 8; ++i) {
      Cell& second = parts_[1][i];
      second[7] ^= second[5];
      std::ranges::rotate(second, second.begin() + 7);
      Cell& third = parts_[2][i];
      third[0] ^= third[6];
      std::ranges::rotate(third, third.begin() + 1);
    }
  }

 private:
  std::array<Grid, 3> parts_;
};

void shift_rows_and_mix_columns(Grid& state) {
  for (std::size_t row = 1; row < 4; ++row) {
    const auto cells = std::span(state).subspan(4 * row, 4);
    std::ranges::rotate(cells, cells.end() - static_cast<std::ptrdiff_t>(row));
  }
  for (std::size_t column = 0; column < 4; ++column) {
    add_cell(state[4 + column], state[8 + column]);
    add_cell(state[8 + column], state[column]);
    add_cell(state[12 + column], state[8 + column]);
  }
  std::ranges::rotate(state, state.begin() + 12);
}

}  // namespace

Circuit build_skinny_circuit(Sbox sbox) {
  constexpr std::size_t rounds = 24;
  CircuitBuilder builder(128);
  Grid state = input_grid(CircuitBuilder::plaintext_bit);
  Tweakey tweakey;
  unsigned counter = 0;
  for (std::size_t round = 0; round < rounds; ++round) {
    for (Cell& cell : state) {
      cell = sbox == Sbox::skinny ? skinny_sbox(builder, cell) : skinny_figure2_sbox(builder, cell);
    }
    counter = ((2 * counter) | (((counter >> 5) ^ (counter >> 4) ^ 1) & 1)) % 64;
    add_cell(state[0], constant_cell(counter % 16));
    add_cell(state[4], constant_cell(counter / 16));
    add_cell(state[8], constant_cell(2));
    tweakey.add_to(state);
    tweakey.advance();
    shift_rows_and_mix_columns(state);
  }

  std::vector<Form> outputs;
  for (const Cell& cell : state) outputs.insert(outputs.end(), cell.rbegin(), cell.rend());
  return std::move(builder).finish(outputs);
}

}  // namespace forsmith::picnic
