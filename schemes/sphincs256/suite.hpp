#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "schemes/hashes/node_hashes.hpp"
#include "schemes/sphincs256/parameters.hpp"
#include "schemes/sphincs_plus/address.hpp"
#include "schemes/trees/forest.hpp"

namespace forsmith::sphincs256 {

/// A WOTS+ key or, on layer d, a HORST key.
using sphincs_plus::Position;

/// The functions that a scheme is made of, on one back end.
struct Primitives {
  Primitives(Family family, Backend backend);

  NodeHashes nodes;
  HashFunction stream;
  HashFunction seed_hash;
  HashFunction message_hash;
};

[[nodiscard]] std::vector<Backend> family_backends(Family family);

/// F and H under the masks of one key, which it borrows.
class Suite {
 public:
  Suite(const Parameters& set, const Primitives& primitives, ByteView masks)
      : set_(&set), nodes_(&primitives.nodes), masks_(masks) {}

  [[nodiscard]] const Parameters& set() const { return *set_; }

  /// Moves packed nodes from position `from` of their chains to position `from + steps`.
  void advance(std::uint8_t* nodes, std::size_t count, unsigned from, unsigned steps) const;
  /// Turns HORST secrets into leaves.
  void hash_unmasked(std::uint8_t* nodes, std::size_t count) const;
  /// Hashes `count` pairs of nodes of `level`. `out` may be `children`.
  void join(unsigned level, const std::uint8_t* children, std::size_t count, std::uint8_t* out) const;
  /// For a tree whose leaves take the masks of `leaf_level`.
  [[nodiscard]] MakeParents parents(unsigned leaf_level) const;

 private:
  const Parameters* set_;
  const NodeHashes* nodes_;
  ByteView masks_;
};

/// Derives the secrets of every key pair from SK1, which it borrows.
class Secrets {
 public:
  Secrets(const Parameters& set, const Primitives& primitives, ByteView sk1)
      : set_(&set), primitives_(&primitives), sk1_(sk1) {}

  /// One packed node for each key.
  [[nodiscard]] Bytes seeds(std::span<const Position> keys) const;
  /// Fills row i of `out` with the first secrets of the key pair whose seed is node i of `seeds`.
  void expand_each(ByteView seeds, OutRows out) const;
  /// Writes `count` secrets of one key pair, from number `first`. Both are even.
  void expand(const std::uint8_t* seed, std::uint64_t first, std::size_t count, std::uint8_t* out) const;

 private:
  const Parameters* set_;
  const Primitives* primitives_;
  ByteView sk1_;
};

}  // namespace forsmith::sphincs256
