#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/position_hash.hpp"
#include "schemes/sphincs_plus/address.hpp"
#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith {

/// Which FORS leaves can be opened when every instance has the same secrets. It holds no secret itself.
///
/// Tree nodes still differ from instance to instance, since their addresses do. At an instance that has signed, the
/// revealed paths cut each tree into *branches*: the subtrees whose roots are those paths' siblings. Opening a leaf
/// takes its own secret and its siblings within its branch, and so every secret of that branch, from any instance.
class PooledSecrets {
 public:
  explicit PooledSecrets(const sphincs_plus::Parameters& set) : h_(set.h), k_(set.k), a_(set.a), z_(set.z) {}

  /// Takes a signature's instance and the leaf that it opens in each tree.
  void add(const sphincs_plus::Position& instance, std::span<const std::uint32_t> leaves);

  [[nodiscard]] bool has_seen(const sphincs_plus::Position& instance) const { return opened_.contains(instance); }
  [[nodiscard]] bool can_open(const sphincs_plus::Position& instance, std::span<const std::uint32_t> leaves) const;
  /// The exact chance that a random randomizer selects leaves that can all be opened.
  [[nodiscard]] double chance() const;
  /// -log2 of that chance.
  [[nodiscard]] double bits() const;

 private:
  /// Numbers a tree's nodes as a heap does: the root is 1, and node i has the children 2i and 2i + 1.
  [[nodiscard]] std::uint32_t node_of_leaf(std::uint32_t leaf) const { return (1U << a_) | leaf; }
  [[nodiscard]] bool is_complete(unsigned tree, std::uint32_t node) const {
    return complete_.contains(std::uint64_t{tree} << 32U | node);
  }
  /// How many leaves of the tree can be opened. `nodes` are the instance's opened leaves, and are overwritten.
  [[nodiscard]] double count_openable(unsigned tree, std::vector<std::uint32_t>& nodes) const;

  unsigned h_;
  unsigned k_;
  unsigned a_;
  unsigned z_;
  /// By tree and node: the nodes under which every secret is known.
  std::unordered_set<std::uint64_t> complete_;
  /// For each instance, k leaves for each of its signatures.
  std::unordered_map<sphincs_plus::Position, std::vector<std::uint32_t>, PositionHash> opened_;
};

}  // namespace forsmith
