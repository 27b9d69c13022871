#pragma once

#include <cstddef>
#include <cstdint>

namespace forsmith::kernels {

/// A Boolean circuit with its linear gates multiplied out. Its variables are the key bits, then the results of the AND
/// gates. Its rows are the operands of those gates, then the output bits, and each row is a sum of variables.
struct SharedCircuit {
  /// Variables are added to rows through tables of all the sums of `table_bits` of them, `tables_per_pass` at a time.
  static constexpr std::size_t table_bits = 6;
  static constexpr std::size_t tables_per_pass = 5;

  struct Gate {
    std::uint16_t left_row;
    std::uint16_t right_row;
  };

  /// Variables that become known together: first the key, then each set of gates that do not depend on each other.
  struct Layer {
    std::size_t variables;
    std::size_t first_later_row;  ///< No row before this one depends on the layer.
  };

  std::size_t block_bits;  ///< Of the key and of the output.
  std::size_t row_count;
  std::size_t gate_count;
  std::size_t layer_count;
  const Gate* gates;
  const Layer* layers;
  const std::uint8_t* table_entries;  ///< The entry to add, by layer, pass, later row and table.
};

/// Two neighbouring parties of ZKB++, in a run of repetitions. Each pointer is to the first repetition's bit string,
/// and the next one lies `stride` bytes on. Strings are read and written in whole words of 8 bytes.
struct PartyPair {
  struct Party {
    const std::uint8_t* key_share;
    const std::uint8_t* randomness;
    const std::uint8_t* adds_constants;  ///< One byte, 0 or 1.
    std::uint8_t* transcript;
    std::uint8_t* output_share;
  };

  std::size_t repetitions;
  std::size_t stride;
  Party first;
  Party second;
  const std::uint8_t* row_constants;  ///< One byte a row, 0 or 1.

  /// The prover knows the value of each row, and so the third party's share of it. The verifier leaves these two null,
  /// and the second party's transcript is then read instead of written.
  const std::uint8_t* row_values;
  const std::uint8_t* third_randomness;
};

struct PartySimulationKernel {
  static constexpr std::size_t scratch_alignment = 64;

  std::size_t lanes;  ///< The most repetitions in one call.
  std::size_t (*scratch_bytes)(const SharedCircuit& circuit);
  void (*simulate)(const SharedCircuit& circuit, const PartyPair& parties, void* scratch);
};

extern const PartySimulationKernel party_simulation_portable;
extern const PartySimulationKernel party_simulation_avx2;

}  // namespace forsmith::kernels
