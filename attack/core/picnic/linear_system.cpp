#include "attack/core/picnic/linear_system.hpp"

#include <span>

namespace forsmith::picnic {
namespace {

std::optional<std::size_t> first_unknown(const Form& form) {
  const auto first = form.lowest_one();
  return first && *first < variable::plaintext ? first : std::nullopt;
}

}  // namespace

LinearSystem::LinearSystem(const Circuit& circuit, ByteView plaintext, ByteView ciphertext)
    : public_values_(circuit.public_values(plaintext)) {
  for (std::size_t i = 0; i < circuit.block_bits(); ++i) require(circuit.outputs()[i], bit_at(ciphertext, i));
}

void LinearSystem::require(const Form& form, bool value) {
  Form equation = reduce(form);
  equation.add(variable::one, value);
  if (const auto pivot = first_unknown(equation)) {
    eliminate(equation, *pivot, std::span(equations_));
    equations_.push_back(equation);
    pivots_.push_back(*pivot);
  } else if (equation.dot(public_values_)) {
    solvable_ = false;
  }
}

std::optional<bool> LinearSystem::value_of(const Form& form) const {
  const Form reduced = reduce(form);
  if (first_unknown(reduced)) return std::nullopt;
  return reduced.dot(public_values_);
}

Assignment LinearSystem::solution() const {
  Assignment values = public_values_;
  for (std::size_t i = 0; i < equations_.size(); ++i) values.add(pivots_[i], equations_[i].dot(public_values_));
  return values;
}

Form LinearSystem::reduce(const Form& form) const {
  Form reduced = form;
  for (std::size_t i = 0; i < equations_.size(); ++i) {
    if (form[pivots_[i]]) reduced ^= equations_[i];
  }
  return reduced;
}

}  // namespace forsmith::picnic
