#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "attack/core/search_attack.hpp"
#include "attack/core/sphincs_plus/made_up.hpp"

namespace forsmith {

/// The made-up part of a grafted signature: all that lies between the randomizer and the reused key's layer. It is
/// zeros, but for its last node and any WOTS+C counters. One object serves one thread.
///
/// Under WOTS+, each try has a new last node. Under WOTS+C a try is a new counter for the reused key, at one hash, and
/// the last node changes only when the counters run out.
class MadeUpBottom {
 public:
  /// `digest` is the one that the randomizer gives. `first_node` is n bytes, from which the last nodes count up.
  MadeUpBottom(const sphincs_plus::HashSuite& suite, ByteView digest, unsigned layer, ByteView first_node);

  /// The first try whose word the key can sign. `lowest` holds the earliest known step of each of its chains.
  [[nodiscard]] std::optional<std::uint64_t> first_signable(Range tries, std::span<const unsigned> lowest);

  /// The bytes of the part in this try.
  [[nodiscard]] Bytes bytes(std::uint64_t number);
  /// Makes `layer` sign this try's word. It holds the key's chain nodes at `lowest`, then a real path.
  void sign(std::uint64_t number, std::span<const unsigned> lowest, ByteSpan layer);

 private:
  /// A power of two below 2^32, since a counter is never 0.
  static constexpr std::uint64_t counters_per_node = std::uint64_t{1} << 31U;

  [[nodiscard]] static std::uint32_t counter_of(std::uint64_t number) {
    return static_cast<std::uint32_t>(number % counters_per_node + 1);
  }
  [[nodiscard]] Bytes last_node(std::uint64_t number);
  /// What the key is asked to sign, for each last node. Valid until the next call.
  [[nodiscard]] Rows values(Rows last_nodes, std::size_t count);
  [[nodiscard]] Bytes value(std::uint64_t number);
  /// For each of at most a batch of tries, the n bytes that give its word.
  [[nodiscard]] Rows words(Range tries);

  const sphincs_plus::HashSuite* suite_;
  const sphincs_plus::Parameters* set_;
  sphincs_plus::Position key_;
  TryValues last_nodes_;
  Bytes bytes_;
  std::size_t last_node_offset_;
  /// For a key on layer 0.
  std::optional<MadeUpFors> fors_;
  /// For a key above it.
  std::optional<MadeUpRoot> subtree_;
  Bytes roots_;
  Bytes digests_;
};

}  // namespace forsmith
