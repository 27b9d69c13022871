#pragma once

#include <cstdint>

#include "analysis/few_time_key.hpp"
#include "attack/core/disclosure.hpp"

namespace forsmith {

/// Makes a disclosure's values the leaves that are packed in `leaves`.
inline void set_leaves(Disclosure& disclosure, const FewTimeShape& shape, const std::uint8_t* leaves) {
  disclosure.values.resize(shape.k);
  for (unsigned opening = 0; opening < shape.k; ++opening) {
    disclosure.values[opening] = {shape.tree_of(opening), shape.leaf(leaves, opening)};
  }
}

/// The recipe of a forgery that opens leaves of a few-time key, without its method.
[[nodiscard]] inline ForgeryRecipe few_time_recipe(const FewTimeKey& key, ByteView message, ByteView forgery) {
  Selections selected;
  key.observe_one(message, {}, forgery, selected);
  ForgeryRecipe recipe{.needs = {.instance = selected.instances[0]},
                       .rows = key.shape().trees(),
                       .positions = std::uint64_t{1} << key.shape().a};
  set_leaves(recipe.needs, key.shape(), selected.leaves[0]);
  return recipe;
}

}  // namespace forsmith
