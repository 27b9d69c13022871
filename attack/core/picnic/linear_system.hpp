#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "schemes/picnic/circuit.hpp"

namespace forsmith::picnic {

/// Linear equations in a circuit's key bits and gate results. The gates' own rule, result = left AND right, is not
/// among them.
class LinearSystem {
 public:
  /// Starts from the equations that say that the circuit maps `plaintext` to `ciphertext`.
  LinearSystem(const Circuit& circuit, ByteView plaintext, ByteView ciphertext);

  void require(const Form& form, bool value);

  [[nodiscard]] bool solvable() const { return solvable_; }

  /// The value of `form`, if every solution gives it the same.
  [[nodiscard]] std::optional<bool> value_of(const Form& form) const;

  /// The solution whose free unknowns are zero.
  [[nodiscard]] Assignment solution() const;

 private:
  [[nodiscard]] Form reduce(const Form& form) const;

  Assignment public_values_;
  std::vector<Form> equations_;  ///< Each equals zero, and is the only one that holds its pivot.
  std::vector<std::size_t> pivots_;
  bool solvable_ = true;
};

}  // namespace forsmith::picnic
