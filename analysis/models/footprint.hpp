#pragma once

#include <cstddef>

#include "analysis/few_time_key.hpp"

namespace forsmith {

// The sizes of what attacks store. The attacks lay out their data by these, and the cost models count with them.

/// Redis keeps a block in a little more than its size.
inline constexpr double redis_overhead = 1.25;

/// A query's row starts with the query's offset in its job. The attack's note follows, then any signature that is kept.
inline constexpr std::size_t row_offset_bytes = 4;

/// A note of `grind` is an instance, then the leaves that the query revealed.
inline constexpr std::size_t grind_instance_bytes = 4;
[[nodiscard]] inline std::size_t grind_note_bytes(const FewTimeShape& shape) {
  return grind_instance_bytes + shape.leaves_bytes();
}

/// In a short row it is the instance's lowest byte, then the randomizer.
[[nodiscard]] inline std::size_t short_grind_note_bytes(const FewTimeShape& shape) { return 1 + shape.prefix_bytes; }

/// A note of `wots-reuse` is the WOTS+ key's tree and leaf, the last FORS tree's leaf, and the n-byte value signed.
[[nodiscard]] constexpr std::size_t wots_reuse_note_bytes(std::size_t n) { return 8 + 4 + 4 + n; }

/// A watched instance has a bit for each leaf, and each tree starts a new 64-bit word.
[[nodiscard]] inline std::size_t coverage_tree_words(const FewTimeShape& shape) {
  return divide_up(std::size_t{1} << shape.a, 64);
}
[[nodiscard]] inline double coverage_instance_bytes(const FewTimeShape& shape) {
  return static_cast<double>(shape.trees() * coverage_tree_words(shape) * sizeof(std::uint64_t));
}

}  // namespace forsmith
