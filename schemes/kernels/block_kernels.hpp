#pragma once

#include <cstddef>
#include <cstdint>

#include "schemes/kernels/sieve_program.hpp"

namespace forsmith {

/// Messages, the *rows*, each padded to the same number of blocks.
struct BlockBatch {
  /// The state that each row continues from, as bytes in the order of the function's specification.
  const std::uint8_t* start = nullptr;
  std::size_t start_stride = 0;
  const std::uint8_t* rows = nullptr;
  std::size_t stride = 0;
  std::size_t block_bytes = 0;
  std::size_t blocks = 0;
  std::size_t count = 0;
  /// A row's output may overwrite part of that row, or its own start.
  std::uint8_t* out = nullptr;
  std::size_t out_bytes = 0;
  std::size_t out_stride = 0;
  /// Asks for the whole state after the last block, not for a digest.
  bool keep_state = false;
  /// A hint. Bit i promises that bytes 16i to 16i + 15 are the same in every row.
  std::uint64_t shared_chunks = 0;
  /// For a kernel that is handed some: Haraka's round keys, SPHINCS-256's masks, or a `SkinnyUpdate`.
  const std::uint8_t* constants = nullptr;
};

/// The whole boundary between a hash function and an instruction set.
struct BlockKernel {
  void (*hash)(const BlockBatch& batch);
  /// Not every function has one.
  SieveKernel sieve{};
};

}  // namespace forsmith
