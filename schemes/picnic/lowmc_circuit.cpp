#include <algorithm>
#include <utility>
#include <vector>

#include "schemes/picnic/ciphers.hpp"
#include "schemes/picnic/circuit_builder.hpp"
#include "schemes/picnic/sboxes.hpp"

namespace forsmith::picnic {
namespace {

void add_lowmc_round_key(const LowMcConstants::Matrix& matrix, std::vector<Form>& state) {
  static_assert(variable::key == 0, "a row of a key matrix is the start of a form");
  for (std::size_t i = 0; i < state.size(); ++i) {
    for (std::size_t word = 0; word < matrix[i].words.size(); ++word) state[i].words[word] ^= matrix[i].words[word];
  }
}

std::vector<Form> apply_matrix(const LowMcConstants::Matrix& matrix, const std::vector<Form>& state) {
  std::vector<Form> product;
  product.reserve(matrix.size());
  for (const auto& row : matrix) product.push_back(sum_of_rows(state.data(), row));
  return product;
}

}  // namespace

Circuit build_lowmc_circuit(const LowMcShape& shape) {
  const LowMcConstants constants = generate_lowmc_constants(shape);
  CircuitBuilder builder(shape.block_bits);
  std::vector<Form> state(shape.block_bits);
  for (std::size_t i = 0; i < state.size(); ++i) state[i] = CircuitBuilder::plaintext_bit(i);
  add_lowmc_round_key(constants.key_matrices[0], state);

  for (std::size_t round = 0; round < shape.rounds; ++round) {
    for (std::size_t i = 0; i < 3 * shape.sboxes; i += 3) {
      std::ranges::copy(lowmc_sbox(builder, std::array{state[i], state[i + 1], state[i + 2]}), &state[i]);
    }
    state = apply_matrix(constants.linear_layers[round], state);
    for (std::size_t i = 0; i < state.size(); ++i) state[i].add(variable::one, constants.round_constants[round][i]);
    add_lowmc_round_key(constants.key_matrices[round + 1], state);
  }
  return std::move(builder).finish(state);
}

}  // namespace forsmith::picnic
