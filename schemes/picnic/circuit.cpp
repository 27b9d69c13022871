#include "schemes/picnic/circuit.hpp"

#include <algorithm>
#include <utility>

namespace forsmith::picnic {

Circuit::Circuit(std::vector<Form> rows, std::vector<Gate> gates, std::vector<Layer> layers)
    : rows_(std::move(rows)), gates_(std::move(gates)), layers_(std::move(layers)) {
  append_table_entries(variable::key, layers_.front());
  std::size_t first_variable = variable::gates;
  for (const Layer& layer : std::span(layers_).subspan(1)) {
    append_table_entries(first_variable, layer);
    first_variable += layer.variables;
  }
}

void Circuit::append_table_entries(std::size_t first_variable, const Layer& layer) {
  constexpr std::size_t table_bits = kernels::SharedCircuit::table_bits;
  constexpr std::size_t pass_bits = table_bits * kernels::SharedCircuit::tables_per_pass;
  for (std::size_t done = 0; done < layer.variables; done += pass_bits) {
    const std::size_t count = std::min(pass_bits, layer.variables - done);
    for (const Form& row : rows().subspan(layer.first_later_row)) {
      const std::uint64_t terms = row.field(first_variable + done, count);
      for (std::size_t shift = 0; shift < count; shift += table_bits) {
        table_entries_.push_back(static_cast<std::uint8_t>((terms >> shift) % (1U << table_bits)));
      }
    }
  }
}

Assignment Circuit::public_values(ByteView plaintext) const {
  auto values = Assignment::unit(variable::one);
  values.add_bytes(variable::plaintext, plaintext, block_bits());
  return values;
}

Assignment Circuit::run(ByteView key, ByteView plaintext) const {
  Assignment values = public_values(plaintext);
  values.add_bytes(variable::key, key, block_bits());
  Bytes operands;
  operands.reserve(rows_.size());
  std::size_t gate = 0;
  for (const Layer& layer : std::span(layers_).subspan(1)) {
    while (operands.size() < layer.first_later_row) operands.push_back(rows_[operands.size()].dot(values) ? 1 : 0);
    for (const std::size_t end = gate + layer.variables; gate < end; ++gate) {
      values.add(variable::gates + gate, (operands[gates_[gate].left_row] & operands[gates_[gate].right_row]) != 0);
    }
  }
  return values;
}

Bytes Circuit::key_of(const Assignment& values) const {
  Bytes key(bytes_for_bits(block_bits()));
  values.add_to_bytes(variable::key, key, block_bits());
  return key;
}

Bytes Circuit::output_of(const Assignment& values) const {
  Bytes output(bytes_for_bits(block_bits()));
  for (std::size_t i = 0; i < block_bits(); ++i) add_bit(output, i, outputs()[i].dot(values));
  return output;
}

Bytes Circuit::row_values(const Assignment& values) const {
  Bytes bits(rows_.size());
  std::ranges::transform(rows_, bits.begin(), [&](const Form& row) { return row.dot(values); });
  return bits;
}

kernels::SharedCircuit Circuit::for_kernel() const {
  return {.block_bits = block_bits(),
          .row_count = rows_.size(),
          .gate_count = gates_.size(),
          .layer_count = layers_.size(),
          .gates = gates_.data(),
          .layers = layers_.data(),
          .table_entries = table_entries_.data()};
}

}  // namespace forsmith::picnic
