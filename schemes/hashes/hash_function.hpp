#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "schemes/kernels/backend.hpp"
#include "schemes/kernels/block_kernels.hpp"
#include "support/bytes.hpp"

namespace forsmith {

/// What a hash function carries from block to block, with room for the largest.
using HashState = std::array<std::uint8_t, 200>;

/// The state made of the top `word_bytes` of each word, big-endian.
[[nodiscard]] constexpr HashState state_of_words(std::span<const std::uint64_t> words, std::size_t word_bytes = 8) {
  HashState state{};
  for (std::size_t i = 0; i < words.size() * word_bytes; ++i) {
    state.at(i) = static_cast<std::uint8_t>(words[i / word_bytes] >> (56 - 8 * (i % word_bytes)));
  }
  return state;
}

/// A hash function that takes its input in blocks, on one back end.
struct HashFunction {
  std::string_view name;
  std::size_t state_bytes = 0;
  std::size_t block_bytes = 0;
  /// The fewest bytes that padding adds. With none, the function takes a single block.
  std::size_t least_padding = 1;
  /// Fills `padding`, which holds zeros, for a message of `length` bytes.
  void (*pad)(ByteSpan padding, std::uint64_t length) = nullptr;
  /// The most that one call of the primitive gives. A sponge calls it again for more.
  std::size_t digest_bytes = block_bytes;
  HashState initial{};
  const std::uint8_t* constants = nullptr;
  const BlockKernel* kernel = nullptr;

  /// How many blocks a message fills once it is padded.
  [[nodiscard]] std::size_t blocks(std::size_t length) const { return divide_up(length + least_padding, block_bytes); }
  /// The calls of the primitive for each message of a batch, if their first `shared` bytes are absorbed only once.
  [[nodiscard]] std::size_t calls(std::size_t shared, std::size_t own, std::size_t out_bytes) const {
    return blocks(shared % block_bytes + own) + divide_up(out_bytes, digest_bytes) - 1;
  }
};

/// A hash function with all its kernels.
class HashPrimitive {
 public:
  /// `builds` are fastest first. `known_fingerprint` is what a sound kernel gives for `fingerprint`.
  constexpr HashPrimitive(const HashFunction& function, std::span<const Build<BlockKernel>> builds,
                          std::uint64_t known_fingerprint)
      : function_(function), builds_(builds), known_fingerprint_(known_fingerprint) {}

  /// Checks the kernel when it is first chosen, and throws EnvironmentError if its answer is wrong.
  [[nodiscard]] HashFunction on(Backend ceiling) const;
  [[nodiscard]] std::vector<Backend> backends() const { return runnable_backends(builds_); }

 private:
  HashFunction function_;
  std::span<const Build<BlockKernel>> builds_;
  std::uint64_t known_fingerprint_;
  /// A bit for each back end.
  mutable std::atomic<unsigned> checked_ = 0;
};

/// FNV-1a of the 32-byte digests of 23, then of 13 messages.
/// Byte j of message i is 32i + j + i / 8 modulo 256, for j below 32.
[[nodiscard]] std::uint64_t fingerprint(const HashFunction& function);

inline void pad_like_shake(ByteSpan padding, std::uint64_t /*length*/) {
  padding.front() = 0x1f;
  padding.back() |= 0x80U;
}

/// The padding of Ascon and SKINNY-Hash.
inline void pad_with_top_bit(ByteSpan padding, std::uint64_t /*length*/) { padding.front() = 0x80; }

}  // namespace forsmith
