#include "schemes/picnic/circuit_builder.hpp"

#include <stdexcept>
#include <utility>

namespace forsmith::picnic {

CircuitBuilder::CircuitBuilder(std::size_t block_bits)
    : layers_{{.variables = block_bits, .first_later_row = 0}, {.variables = 0, .first_later_row = 0}} {}

Form CircuitBuilder::multiply(const Form& left, const Form& right) {
  const std::size_t result = variable::gates + gates_.size();
  if (result == variable::plaintext) throw std::length_error("the circuit has more AND gates than a form can name");
  if (depends_on_open_layer(left) || depends_on_open_layer(right)) layers_.emplace_back();
  gates_.push_back({.left_row = row_for(left), .right_row = row_for(right)});
  layers_.back() = {.variables = layers_.back().variables + 1, .first_later_row = rows_.size()};
  return Form::unit(result);
}

Circuit CircuitBuilder::finish(std::span<const Form> outputs) && {
  rows_.insert(rows_.end(), outputs.begin(), outputs.end());
  return {std::move(rows_), std::move(gates_), std::move(layers_)};
}

bool CircuitBuilder::depends_on_open_layer(const Form& form) const {
  for (std::size_t gate = gates_.size() - layers_.back().variables; gate < gates_.size(); ++gate) {
    if (form[variable::gates + gate]) return true;
  }
  return false;
}

std::uint16_t CircuitBuilder::row_for(const Form& operand) {
  // The gates of one S-box share operands, and each row costs the kernel time.
  constexpr std::size_t sbox_inputs = 3;
  for (std::size_t back = 1; back <= sbox_inputs && back <= rows_.size(); ++back) {
    if (rows_[rows_.size() - back] == operand) return static_cast<std::uint16_t>(rows_.size() - back);
  }
  rows_.push_back(operand);
  return static_cast<std::uint16_t>(rows_.size() - 1);
}

}  // namespace forsmith::picnic
