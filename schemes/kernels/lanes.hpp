#pragma once

// What the kernel templates share. Sources with different compiler flags include this, so every
// function has internal linkage: the linker must never pick an AVX2 copy for portable code.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "schemes/kernels/block_kernels.hpp"

/// Forces a function or lambda into its caller, so that indices and rotation counts are constants.
#define FORSMITH_INLINE __attribute__((always_inline))

namespace forsmith::kernels {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Calls step(0) to step(Count - 1), each index a compile-time constant.
template <std::size_t Count, class Step>
FORSMITH_INLINE inline void unroll(Step step) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>)
      FORSMITH_INLINE { (step(std::integral_constant<std::size_t, Index>{}), ...); }(std::make_index_sequence<Count>{});
}

template <class Value>
FORSMITH_INLINE inline Value load(const std::uint8_t* from) {
  Value value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class Value>
FORSMITH_INLINE inline void store(std::uint8_t* to, Value value) {
  std::memcpy(to, &value, sizeof value);
}

/// Stores the first `bytes` bytes of a word, or all of it.
template <class Element>
FORSMITH_INLINE inline void store_front(std::uint8_t* to, Element word, std::size_t bytes) {
  if (bytes >= sizeof word) {
    store(to, word);
    return;
  }
  std::uint64_t rest = word;
  if ((bytes & 4) != 0) {
    store(to, static_cast<std::uint32_t>(rest));
    rest >>= 32;
  }
  if ((bytes & 2) != 0) {
    store(to + (bytes & 4), static_cast<std::uint16_t>(rest));
    rest >>= 16;
  }
  if ((bytes & 1) != 0) to[bytes - 1] = static_cast<std::uint8_t>(rest);
}

/// Sixteen bytes of one row.
using Chunk = std::uint64_t __attribute__((vector_size(16)));

FORSMITH_INLINE inline void store_front(std::uint8_t* to, Chunk chunk, std::size_t bytes) {
  if (bytes >= sizeof chunk) {
    store(to, chunk);
  } else if (bytes >= 8) {
    store<std::uint64_t>(to, chunk[0]);
    store_front<std::uint64_t>(to + 8, chunk[1], bytes - 8);
  } else {
    store_front<std::uint64_t>(to, chunk[0], bytes);
  }
}

template <std::size_t Lanes>
using Sources = std::array<const std::uint8_t*, Lanes>;
template <std::size_t Lanes>
using Targets = std::array<std::uint8_t*, Lanes>;

/// The rows that a kernel hashes side by side.
template <std::size_t Lanes>
struct Group {
  Sources<Lanes> starts;
  Sources<Lanes> rows;
  Targets<Lanes> outs;
};

/// Hashes groups from row `first` on while at least Kernel::fewest_rows are left, and returns the
/// next row. Spare lanes repeat the last row, so they read and write nothing outside the batch.
template <class Kernel>
std::size_t run_groups(const BlockBatch& shared_batch, std::size_t first) {
  // A copy whose address stays here, so that stores of output cannot change it.
  const BlockBatch batch = shared_batch;
  if (first + Kernel::fewest_rows > batch.count) return first;
  Kernel kernel(batch);
  for (; first + Kernel::fewest_rows <= batch.count; first += Kernel::lanes) {
    Group<Kernel::lanes> group;
    unroll<Kernel::lanes>([&](auto lane) FORSMITH_INLINE {
      std::size_t row = first + lane;
      if (lane >= Kernel::fewest_rows && row >= batch.count) row = batch.count - 1;
      group.starts[lane] = batch.start + row * batch.start_stride;
      group.rows[lane] = batch.rows + row * batch.stride;
      group.outs[lane] = batch.out + row * batch.out_stride;
    });
    kernel.hash(batch, group);
  }
  return first;
}

/// Hands a batch to kernels of falling width. Each takes what it is the fastest for, and the last
/// must take a single row.
template <class... Kernel>
void cascade(const BlockBatch& batch) {
  std::size_t first = 0;
  ((first = run_groups<Kernel>(batch, first)), ...);
}

/// Hands a batch to one kernel, and the rows that it leaves to the table of another instruction set.
template <class Kernel, const BlockKernel* Narrower>
void widened(const BlockBatch& batch) {
  const std::size_t done = run_groups<Kernel>(batch, 0);
  if (done >= batch.count) return;
  BlockBatch rest = batch;
  rest.start += done * batch.start_stride;
  rest.rows += done * batch.stride;
  rest.out += done * batch.out_stride;
  rest.count -= done;
  Narrower->hash(rest);
}

/// A kernel made of a sponge state of several lanes. The state offers load, absorb, store, and
/// update(needed), which may leave all but the first `needed` bytes undefined.
template <class State, std::size_t FewestRows = State::lanes>
struct Sponge {
  static constexpr std::size_t lanes = State::lanes;
  static constexpr std::size_t fewest_rows = FewestRows;

  explicit Sponge(const BlockBatch& /*batch*/) {}

  FORSMITH_INLINE static void hash(const BlockBatch& batch, const Group<lanes>& group) {
    State state;
    state.load(batch, group.starts);
    const std::size_t rate = State::rate(batch);
    const std::size_t squeezes = batch.keep_state || batch.out_bytes <= rate ? 1 : (batch.out_bytes + rate - 1) / rate;
    const std::size_t updates = batch.blocks + squeezes - 1;
    const std::size_t last_bytes = batch.out_bytes - (squeezes - 1) * rate;
    // One loop for both phases leaves one copy of the update in the code.
    for (std::size_t step = 0; step < updates; ++step) {
      if (step < batch.blocks) {
        state.absorb(batch, group.rows, step * rate);
      } else {
        state.store(group.outs, (step - batch.blocks) * rate, rate);
      }
      state.update(batch, step + 1 == updates ? last_bytes : State::bytes);
    }
    state.store(group.outs, batch.out_bytes - last_bytes, last_bytes);
  }
};

}  // namespace
}  // namespace forsmith::kernels
