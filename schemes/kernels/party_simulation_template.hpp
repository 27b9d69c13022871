#pragma once

#include <cstddef>
#include <cstdint>

#include "schemes/kernels/party_simulation.hpp"

namespace forsmith::kernels {
namespace {

/// ZKB++'s parties, bitsliced: a `Word`, a vector of 64-bit integers, holds one wire of as many repetitions as it has
/// bits. Only the circuit, which is public, decides which memory is read.
template <class Word>
class PartySimulation {
 public:
  static constexpr std::size_t lanes = 8 * sizeof(Word);

  static std::size_t scratch_bytes(const SharedCircuit& circuit) {
    return sizeof(Shares) * (table_space + circuit.row_count + circuit.block_bits + circuit.gate_count + slack);
  }

  static void simulate(const SharedCircuit& circuit, const PartyPair& parties, void* scratch) {
    PartySimulation(circuit, parties, static_cast<Shares*>(scratch)).run();
  }

 private:
  static constexpr std::size_t elements = sizeof(Word) / 8;
  static constexpr std::size_t table_bits = SharedCircuit::table_bits;
  static constexpr std::size_t table_size = std::size_t{1} << table_bits;
  static constexpr std::size_t table_space = SharedCircuit::tables_per_pass * table_size;
  static constexpr std::size_t slack = table_bits;  // The last table of a layer may reach past its variables.

  struct Shares {
    Word first;
    Word second;

    Shares operator^(const Shares& other) const { return {first ^ other.first, second ^ other.second}; }
  };
  using Share = Word Shares::*;

  PartySimulation(const SharedCircuit& circuit, const PartyPair& parties, Shares* scratch)
      : circuit_(circuit),
        parties_(parties),
        tables_(scratch),
        rows_(tables_ + table_space),
        key_(rows_ + circuit.row_count),
        gates_(key_ + circuit.block_bits),
        table_entries_(circuit.table_entries) {}

  void run() {
    load_inputs();
    start_rows_at_constants();
    add_to_rows(key_, circuit_.layers[0]);
    std::size_t gate = 0;
    for (std::size_t i = 1; i < circuit_.layer_count; ++i) {
      const SharedCircuit::Layer& layer = circuit_.layers[i];
      multiply(gate, gate + layer.variables);
      add_to_rows(gates_ + gate, layer);
      gate += layer.variables;
    }
    store_results();
  }

  [[nodiscard]] bool proving() const { return parties_.row_values != nullptr; }

  /// Each gate starts as the randomness that masks it, or as the transcript that the verifier was given.
  void load_inputs() {
    const PartyPair::Party& first = parties_.first;
    const PartyPair::Party& second = parties_.second;
    slice(key_, &Shares::first, circuit_.block_bits, first.key_share);
    slice(key_, &Shares::second, circuit_.block_bits, second.key_share);
    slice(gates_, &Shares::first, circuit_.gate_count, first.randomness, second.randomness);
    if (proving()) {
      slice(gates_, &Shares::second, circuit_.gate_count, second.randomness, parties_.third_randomness);
    } else {
      slice(gates_, &Shares::second, circuit_.gate_count, second.transcript);
    }
    for (std::size_t i = 0; i < slack; ++i) gates_[circuit_.gate_count + i] = Shares{};
  }

  void store_results() const {
    const PartyPair::Party& first = parties_.first;
    const PartyPair::Party& second = parties_.second;
    const Shares* outputs = rows_ + circuit_.row_count - circuit_.block_bits;
    unslice(outputs, &Shares::first, circuit_.block_bits, first.output_share);
    unslice(outputs, &Shares::second, circuit_.block_bits, second.output_share);
    unslice(gates_, &Shares::first, circuit_.gate_count, first.transcript);
    if (proving()) unslice(gates_, &Shares::second, circuit_.gate_count, second.transcript);
  }

  static Word spread(std::uint8_t bit) { return Word{} - std::uint64_t{bit}; }

  [[nodiscard]] Word lanes_where(const std::uint8_t* flags) const {
    Word mask{};
    for (std::size_t t = 0; t < parties_.repetitions; ++t) {
      mask[t % elements] |= std::uint64_t{flags[t * parties_.stride]} << (t / elements);
    }
    return mask;
  }

  void start_rows_at_constants() {
    const Word first = lanes_where(parties_.first.adds_constants);
    const Word second = lanes_where(parties_.second.adds_constants);
    for (std::size_t row = 0; row < circuit_.row_count; ++row) {
      const Word constant = spread(parties_.row_constants[row]);
      rows_[row] = {first & constant, second & constant};
    }
  }

  /// A party's share of p AND q, before masking, from its own shares and those of the next party.
  static Word product(Word p, Word q, Word next_p, Word next_q) { return (p & (q ^ next_q)) ^ (next_p & q); }

  void multiply(std::size_t first_gate, std::size_t end_gate) {
    for (std::size_t gate = first_gate; gate < end_gate; ++gate) {
      const auto [left, right] = circuit_.gates[gate];
      const Shares p = rows_[left];
      const Shares q = rows_[right];
      gates_[gate].first ^= product(p.first, q.first, p.second, q.second);
      if (proving()) {
        const Word third_p = spread(parties_.row_values[left]) ^ p.first ^ p.second;
        const Word third_q = spread(parties_.row_values[right]) ^ q.first ^ q.second;
        gates_[gate].second ^= product(p.second, q.second, third_p, third_q);
      }
    }
  }

  /// The method of the four Russians.
  void add_to_rows(const Shares* variables, const SharedCircuit::Layer& layer) {
    add_tables<SharedCircuit::tables_per_pass>(variables, (layer.variables + table_bits - 1) / table_bits,
                                               rows_ + layer.first_later_row);
  }

  template <std::size_t Tables>
  void add_tables(const Shares* variables, std::size_t tables_left, Shares* first_row) {
    for (; tables_left >= Tables; tables_left -= Tables, variables += Tables * table_bits) {
      Shares* const tables = tables_;
      for (std::size_t i = 0; i < Tables; ++i) fill_table(tables + (i * table_size), variables + (i * table_bits));
      const std::uint8_t* entries = table_entries_;
      const Shares* const end = rows_ + circuit_.row_count;
      for (Shares* row = first_row; row != end; ++row, entries += Tables) {
        Shares sum = *row;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < Tables; ++i) sum = sum ^ (tables + (i * table_size))[entries[i]];
        *row = sum;
      }
      table_entries_ = entries;
    }
    if constexpr (Tables > 1) add_tables<Tables - 1>(variables, tables_left, first_row);
  }

  static void fill_table(Shares* table, const Shares* variables) {
    table[0] = Shares{};
    for (std::size_t bit = 0; bit < table_bits; ++bit) {
      const std::size_t filled = std::size_t{1} << bit;
      const Shares variable = variables[bit];
      for (std::size_t i = 0; i < filled; ++i) table[filled + i] = table[i] ^ variable;
    }
  }

  /// A 64 by 64 bit matrix in each element. Flat, it is one 64-bit word for each repetition.
  struct Square {
    Word rows[64];
  };

  /// Swaps the off-diagonal blocks of sizes 4, 2 and 1 times `Step`, among eight rows that fit in registers.
  template <unsigned Step>
  static void swap_blocks(Word* rows) {
    Word held[8];
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; ++i) held[i] = rows[i * Step];
#pragma GCC unroll 3
    for (unsigned distance = 4; distance != 0; distance /= 2) {
      const unsigned shift = distance * Step;
      const std::uint64_t low_halves = ~std::uint64_t{0} / ((std::uint64_t{1} << shift) + 1);
#pragma GCC unroll 8
      for (unsigned i = 0; i < 8; ++i) {
        if ((i & distance) != 0) continue;
        const Word difference = ((held[i] >> shift) ^ held[i + distance]) & low_halves;
        held[i] ^= difference << shift;
        held[i + distance] ^= difference;
      }
    }
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; ++i) rows[i * Step] = held[i];
  }

  static void transpose(Square& square) {
    for (std::size_t i = 0; i < 8; ++i) swap_blocks<8>(square.rows + i);
    for (std::size_t i = 0; i < 8; ++i) swap_blocks<1>(square.rows + (8 * i));
  }

  /// Strings number their bits from the top of each byte, and words are little endian.
  static constexpr std::size_t position_in_word(std::size_t bit) { return bit ^ 7; }

  static std::uint64_t load_word(const std::uint8_t* bytes) {
    std::uint64_t word = 0;
    __builtin_memcpy(&word, bytes, sizeof word);
    return word;
  }

  /// Turns the XOR of some strings, in every repetition, into wires.
  template <class... Strings>
  void slice(Shares* wires, Share share, std::size_t bits, Strings... strings) const {
    const std::size_t repetitions = parties_.repetitions;
    const std::size_t stride = parties_.stride;
    for (std::size_t first = 0; first < bits; first += 64) {
      std::uint64_t words[lanes];
      for (std::size_t t = 0; t < repetitions; ++t) words[t] = (load_word(strings + (t * stride) + (first / 8)) ^ ...);
      for (std::size_t t = repetitions; t < lanes; ++t) words[t] = 0;
      auto square = __builtin_bit_cast(Square, words);
      transpose(square);
      for (std::size_t i = 0; i < 64 && first + i < bits; ++i)
        wires[first + i].*share = square.rows[position_in_word(i)];
    }
  }

  void unslice(const Shares* wires, Share share, std::size_t bits, std::uint8_t* strings) const {
    const std::size_t repetitions = parties_.repetitions;
    const std::size_t stride = parties_.stride;
    for (std::size_t first = 0; first < bits; first += 64) {
      Square square;
      for (std::size_t i = 0; i < 64; ++i) {
        square.rows[position_in_word(i)] = first + i < bits ? wires[first + i].*share : Word{};
      }
      transpose(square);
      const auto* words = reinterpret_cast<const std::uint8_t*>(square.rows);
      for (std::size_t t = 0; t < repetitions; ++t)
        __builtin_memcpy(strings + (t * stride) + (first / 8), words + (8 * t), 8);
    }
  }

  const SharedCircuit& circuit_;
  const PartyPair& parties_;
  Shares* tables_;
  Shares* rows_;
  Shares* key_;
  Shares* gates_;
  const std::uint8_t* table_entries_;
};

template <class Word>
constexpr PartySimulationKernel party_simulation_over{.lanes = PartySimulation<Word>::lanes,
                                                      .scratch_bytes = PartySimulation<Word>::scratch_bytes,
                                                      .simulate = PartySimulation<Word>::simulate};

}  // namespace
}  // namespace forsmith::kernels
