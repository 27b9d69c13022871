#include "schemes/sphincs256/hypertree.hpp"

#include <vector>

#include "schemes/sphincs256/wots.hpp"

namespace forsmith::sphincs256 {
namespace {

/// The WOTS+ key of each layer, from the bottom.
std::vector<Position> keys_above(const Parameters& set, std::uint64_t instance) {
  std::vector<Position> keys = {bottom_key(set, instance)};
  while (keys.size() < set.d) keys.push_back(keys.back().above(set.subtree_height()));
  return keys;
}

/// Builds the subtrees that hold these keys as one forest, and returns their roots.
Bytes build_subtrees(const Suite& suite, const Secrets& secrets, std::span<const Position> keys,
                     const Openings& openings) {
  const unsigned height = suite.set().subtree_height();
  const auto leaves = [&](std::uint64_t first, std::size_t count, std::uint8_t* out) {
    std::vector<Position> wanted;
    wanted.reserve(count);
    for (std::uint64_t number = first; number < first + count; ++number) {
      wanted.emplace_back(keys[number >> height]).leaf = static_cast<std::uint32_t>(number & low_mask(height));
    }
    wots_leaves(suite, secrets, secrets.seeds(wanted), out);
  };
  Bytes roots(keys.size() * node_bytes);
  build_forest({{node_bytes, height, keys.size()}, wots_chains * chain_steps, leaves, suite.parents(l_tree_height)},
               openings, roots.data());
  return roots;
}

}  // namespace

Position bottom_key(const Parameters& set, std::uint64_t instance) {
  return {instance >> set.subtree_height(), static_cast<std::uint32_t>(instance & low_mask(set.subtree_height()))};
}

Bytes hypertree_root(const Suite& suite, const Secrets& secrets) {
  const Position top{.layer = suite.set().d - 1};
  return build_subtrees(suite, secrets, {&top, 1}, {});
}

Bytes write_hypertree_paths(const Suite& suite, const Secrets& secrets, std::uint64_t instance, std::uint8_t* layers) {
  const Parameters& set = suite.set();
  const std::vector<Position> keys = keys_above(set, instance);
  std::vector<std::uint32_t> leaves;
  leaves.reserve(keys.size());
  for (const Position& key : keys) leaves.push_back(key.leaf);
  const OutRows paths = packed_out(layers, set.layer_bytes()).part(wots_bytes, set.subtree_height() * node_bytes);
  return build_subtrees(suite, secrets, keys, {leaves, paths});
}

void write_hypertree_signatures(const Suite& suite, const Secrets& secrets, std::uint64_t instance, ByteView roots,
                                std::uint8_t* layers) {
  const Parameters& set = suite.set();
  wots_sign(suite, secrets, secrets.seeds(keys_above(set, instance)), packed(roots.data(), node_bytes),
            packed_out(layers, set.layer_bytes()));
}

void climb_hypertree(const Suite& suite, std::uint64_t instance, const std::uint8_t* layers, std::uint8_t* node) {
  const Parameters& set = suite.set();
  const MakeParents parents = suite.parents(l_tree_height);
  for (const Position& key : keys_above(set, instance)) {
    const std::uint8_t* const layer = layers + key.layer * set.layer_bytes();
    wots_leaf_from_signature(suite, layer, node);
    const std::uint64_t leaf = key.leaf;
    climb_paths(node_bytes, set.subtree_height(), parents, {&leaf, 1}, {layer + wots_bytes}, node);
  }
}

}  // namespace forsmith::sphincs256
