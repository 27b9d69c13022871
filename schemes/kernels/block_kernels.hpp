#pragma once

#include <cstddef>
#include <cstdint>

namespace forsmith {

/// What a hash function carries from block to block. Each function lays it out in its own way.
struct HashState {
  std::uint64_t words[25];  // NOLINT(*-avoid-c-arrays): kernels instantiate no standard container
};

/// Messages that continue from one state, each padded to the same number of blocks.
struct BlockBatch {
  const HashState* start;
  std::size_t block_bytes;
  std::size_t blocks;
  std::size_t count;
  const std::uint8_t* rows;
  std::size_t stride;
  /// A row's digest may overwrite part of that row.
  std::uint8_t* out;
  std::size_t out_bytes;
  std::size_t out_stride;
};

/// The whole boundary between a hash function and an instruction set.
struct BlockKernels {
  void (*absorb)(HashState& state, const std::uint8_t* blocks, std::size_t count, std::size_t block_bytes);
  void (*finish)(const BlockBatch& batch);
};

}  // namespace forsmith
