#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "schemes/picnic/circuit.hpp"

namespace forsmith::picnic {

/// Records a cipher that is run on forms instead of bits. XOR and NOT need no record; each AND is a new variable.
class CircuitBuilder {
 public:
  explicit CircuitBuilder(std::size_t block_bits);

  static Form key_bit(std::size_t index) { return Form::unit(variable::key + index); }
  static Form plaintext_bit(std::size_t index) { return Form::unit(variable::plaintext + index); }
  static Form constant(bool value) { return value ? Form::unit(variable::one) : Form{}; }

  /// An AND gate. Transcripts list gates in the order of these calls.
  Form multiply(const Form& left, const Form& right);

  Circuit finish(std::span<const Form> outputs) &&;

 private:
  [[nodiscard]] bool depends_on_open_layer(const Form& form) const;
  std::uint16_t row_for(const Form& operand);

  std::vector<Form> rows_;
  std::vector<Circuit::Gate> gates_;
  std::vector<Circuit::Layer> layers_;
};

}  // namespace forsmith::picnic
