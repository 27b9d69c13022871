#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "schemes/kernels/party_simulation.hpp"
#include "schemes/picnic/bit_vector.hpp"
#include "support/bytes.hpp"

namespace forsmith::picnic {

/// Where each kind of variable sits in a `Form` or an `Assignment`. The unknowns come first.
namespace variable {
inline constexpr std::size_t key = 0;
inline constexpr std::size_t gates = key + 256;
inline constexpr std::size_t plaintext = gates + 1151;
inline constexpr std::size_t one = plaintext + 256;
inline constexpr std::size_t count = one + 1;
}  // namespace variable

/// The sum of some variables: an affine function of the key, the plaintext and the results of AND gates.
using Form = BitVector<variable::count>;

/// A value for each variable. A form takes the value `form.dot(assignment)`.
using Assignment = Form;

/// A one-way function y = f(key, plaintext), as AND gates whose operands, like the bits of y, are forms. The proof
/// system, the attacks and the measurements see nothing else of a cipher.
class Circuit {
 public:
  using Gate = kernels::SharedCircuit::Gate;
  using Layer = kernels::SharedCircuit::Layer;

  /// `rows` are the gates' operands in the order of `layers`, then the output bits.
  Circuit(std::vector<Form> rows, std::vector<Gate> gates, std::vector<Layer> layers);

  [[nodiscard]] std::size_t block_bits() const { return layers_.front().variables; }
  [[nodiscard]] std::span<const Form> rows() const { return rows_; }
  [[nodiscard]] std::span<const Form> outputs() const { return rows().last(block_bits()); }
  [[nodiscard]] std::span<const Gate> gates() const { return gates_; }

  /// The plaintext and the constant one, with every unknown zero.
  [[nodiscard]] Assignment public_values(ByteView plaintext) const;
  [[nodiscard]] Assignment run(ByteView key, ByteView plaintext) const;
  [[nodiscard]] Bytes key_of(const Assignment& values) const;
  [[nodiscard]] Bytes output_of(const Assignment& values) const;
  [[nodiscard]] Bytes encrypt(ByteView key, ByteView plaintext) const;

  /// One byte a row, 0 or 1.
  [[nodiscard]] Bytes row_values(const Assignment& values) const;

  [[nodiscard]] kernels::SharedCircuit for_kernel() const;

 private:
  /// A bit for each row of a *band* of them.
  static constexpr std::size_t band_rows = 512;
  struct alignas(64) Band : BitVector<band_rows> {};
  using Bands = std::vector<Band>;

  [[nodiscard]] const Band* columns_of(std::size_t band) const { return &columns_[band * variable::count]; }
  /// Appends the values of further bands, until they cover so many rows.
  void evaluate(std::size_t rows, const Assignment& values, Bands& bands) const;
  /// Leaves the values of all the gates' operands in `bands`.
  [[nodiscard]] Assignment run(ByteView key, ByteView plaintext, Bands& bands) const;
  [[nodiscard]] Bytes output_of(const Assignment& values, Bands bands) const;
  void append_table_entries(std::size_t first_variable, const Layer& layer);

  std::vector<Form> rows_;
  std::vector<Gate> gates_;
  std::vector<Layer> layers_;
  /// The rows again, transposed, since a sum of columns evaluates a whole band at once.
  Bands columns_;
  Bytes table_entries_;
};

}  // namespace forsmith::picnic
