#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "support/rows.hpp"

namespace forsmith {

// Merkle trees of one height, side by side, so that a batch can span several. Leaves are on level 0, and each level's
// nodes are numbered from the left through all the trees. Nodes in memory are packed.

/// Writes `count` leaves, from number `first`.
using MakeLeaves = std::function<void(std::uint64_t first, std::size_t count, std::uint8_t* out)>;
/// Writes the nodes of `level` that have these numbers, each from its two children.
using MakeParents = std::function<void(unsigned level, std::span<const std::uint64_t> numbers,
                                       const std::uint8_t* children, std::uint8_t* out)>;

struct ForestShape {
  std::size_t node_bytes = 0;
  unsigned height = 0;
  std::size_t trees = 0;
};

struct Forest {
  ForestShape shape;
  /// Roughly; it decides how the work is cut up for threads.
  std::size_t hashes_per_leaf = 1;
  MakeLeaves leaves;
  MakeParents parents;
};

/// A leaf of each tree, counted within it, and room for its authentication path, lowest level first.
struct Openings {
  std::span<const std::uint32_t> leaves;
  OutRows paths;
};

/// Computes every root and the paths asked for, on all threads, in memory that grows only with the height.
void build_forest(const Forest& forest, const Openings& openings, std::uint8_t* roots);

/// Replaces the leaves in `nodes`, which have these numbers, with the nodes that their paths lead to.
void climb_paths(std::size_t node_bytes, unsigned height, const MakeParents& parents,
                 std::span<const std::uint64_t> leaf_numbers, Rows paths, std::uint8_t* nodes);

}  // namespace forsmith
