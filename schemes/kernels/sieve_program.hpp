#pragma once

// A *sieve* hashes a run of candidates that differ only in a 32-bit number, and keeps those whose last hash has certain
// bits. Its program is a list of *steps*, each one call of the primitive, so that it can run inside a kernel.

#include <array>
#include <cstddef>
#include <cstdint>

namespace forsmith {

/// Eight bytes of the state that an earlier step left.
struct SieveWord {
  static constexpr std::size_t bytes = 8;
  static constexpr std::uint8_t none = 0xff;

  std::uint8_t step = none;
  std::uint8_t index = 0;
};

struct SieveStep {
  static constexpr std::size_t largest_block = 168;
  static constexpr std::uint8_t absent = 0xff;

  /// A step either starts a hash from `start`, or goes on from the step before it.
  bool starts = false;
  std::array<std::uint8_t, 200> start{};
  /// What every candidate's block has. It is zero where the next two fields put something.
  std::array<std::uint8_t, largest_block> block{};
  /// Where each byte of the number lies in the block, least significant first.
  std::array<std::uint8_t, 4> number_at{absent, absent, absent, absent};
  std::array<SieveWord, largest_block / SieveWord::bytes> words{};

  /// No step goes on from this one, so only the bytes that are read need be finished.
  bool ends = false;
  /// Later steps and the test read the state from `read_from` up to `read_end`.
  std::size_t read_from = 0;
  std::size_t read_end = 0;
};

/// A candidate passes if four bytes of the last step's state, masked, equal `value`.
struct SieveTest {
  std::size_t offset = 0;
  std::array<std::uint8_t, 4> mask{};
  std::array<std::uint8_t, 4> value{};
};

struct SieveProgram {
  const SieveStep* steps = nullptr;
  std::size_t step_count = 0;
  std::size_t block_bytes = 0;
  /// As in a `BlockBatch`.
  const std::uint8_t* constants = nullptr;
  SieveTest test{};
};

struct SieveKernel {
  /// Writes the numbers that pass to `hits`, in rising order, and returns how many. The last number is below 2^32.
  std::size_t (*sift)(const SieveProgram& program, std::uint32_t first, std::size_t count,
                      std::uint32_t* hits) = nullptr;
  /// The kernel moves the state in *cells* of this size, so a step must take whole cells from earlier ones.
  std::size_t cell_bytes = 0;
};

}  // namespace forsmith
