#include "schemes/picnic/circuit.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>
#include <utility>

namespace forsmith::picnic {

Circuit::Circuit(std::vector<Form> rows, std::vector<Gate> gates, std::vector<Layer> layers)
    : rows_(std::move(rows)),
      gates_(std::move(gates)),
      layers_(std::move(layers)),
      columns_(divide_up(rows_.size(), band_rows) * variable::count) {
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const std::span columns = std::span(columns_).subspan(row / band_rows * variable::count);
    rows_[row].for_each_one([&](std::size_t index) { columns[index].add(row % band_rows, true); });
  }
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
  Bands bands;
  return run(key, plaintext, bands);
}

Bytes Circuit::encrypt(ByteView key, ByteView plaintext) const {
  Bands bands;
  const Assignment values = run(key, plaintext, bands);
  return output_of(values, std::move(bands));
}

Assignment Circuit::run(ByteView key, ByteView plaintext, Bands& bands) const {
  Assignment values = public_values(plaintext);
  values.add_bytes(variable::key, key, block_bits());
  bands.reserve(columns_.size() / variable::count);
  std::size_t gate = 0;
  for (const Layer& layer : std::span(layers_).subspan(1)) {
    evaluate(layer.first_later_row, values, bands);
    const auto operand = [bytes = std::as_bytes(std::span(bands))](std::size_t row) {
      return std::to_integer<unsigned>(bytes[row / 8]) >> (row % 8);
    };
    for (const std::size_t end = gate + layer.variables; gate < end;) {
      const std::size_t count = std::min<std::size_t>(64, end - gate);
      BitVector<64> results;
      for (const Gate& one : std::span(gates_).subspan(gate, count) | std::views::reverse)
        results.words[0] = 2 * results.words[0] + (operand(one.left_row) & operand(one.right_row) & 1U);
      values.add_field(variable::gates + gate, results.words[0], count);
      // Only later rows depend on these gates, and later bands will find them in `values`.
      bands.back() ^= sum_of_rows(columns_of(bands.size() - 1) + variable::gates + gate, results);
      gate += count;
    }
  }
  return values;
}

void Circuit::evaluate(std::size_t rows, const Assignment& values, Bands& bands) const {
  while (bands.size() * band_rows < rows) bands.push_back(sum_of_rows(columns_of(bands.size()), values));
}

Bytes Circuit::key_of(const Assignment& values) const {
  Bytes key(bytes_for_bits(block_bits()));
  values.add_to_bytes(variable::key, key, block_bits());
  return key;
}

Bytes Circuit::output_of(const Assignment& values) const { return output_of(values, {}); }

Bytes Circuit::output_of(const Assignment& values, Bands bands) const {
  evaluate(rows_.size(), values, bands);
  const std::size_t first = rows_.size() - block_bits();
  const std::size_t band = first / band_rows;
  // The outputs may lie across two bands.
  const auto bits = std::bit_cast<BitVector<2 * band_rows>>(std::array{bands[band], bands.back()});
  Bytes output(bytes_for_bits(block_bits()));
  bits.add_to_bytes(first % band_rows, output, block_bits());
  return output;
}

Bytes Circuit::row_values(const Assignment& values) const {
  Bands bands;
  evaluate(rows_.size(), values, bands);
  Bytes bits(rows_.size());
  for (std::size_t band = 0; band < bands.size(); ++band)
    bands[band].for_each_one([&](std::size_t row) { bits[(band * band_rows) + row] = 1; });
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
