#include "schemes/sphincs256/horst.hpp"

#include <algorithm>
#include <vector>

#include "schemes/sphincs256/hypertree.hpp"

namespace forsmith::sphincs256 {
namespace {

Bytes root_of_crown(const Suite& suite, const std::uint8_t* crown) {
  const Parameters& set = suite.set();
  Bytes nodes(crown, crown + set.crown_bytes());
  for (unsigned level = set.path_height(); level < set.a; ++level) {
    suite.join(level, nodes.data(), std::size_t{1} << (set.a - level - 1), nodes.data());
  }
  nodes.resize(node_bytes);
  return nodes;
}

}  // namespace

Bytes horst_sign(const Suite& suite, const Secrets& secrets, std::uint64_t instance,
                 std::span<const std::uint32_t> leaves, std::uint8_t* out) {
  const Parameters& set = suite.set();
  Position key = bottom_key(set, instance);
  key.layer = set.d;
  const Bytes seed = secrets.seeds({&key, 1});
  const OutRows openings = packed_out(out + set.crown_bytes(), set.opening_bytes());

  // Several leaves may share a tree of the forest, so the openings are picked out of the runs of nodes as they pass.
  const auto make_leaves = [&](std::uint64_t first, std::size_t count, std::uint8_t* nodes) {
    secrets.expand(seed.data(), first, count, nodes);
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      const std::uint64_t place = leaves[i] - first;
      if (place < count) std::copy_n(nodes + place * node_bytes, node_bytes, openings[i]);
    }
    suite.hash_unmasked(nodes, count);
  };
  const auto make_parents = [&](unsigned level, std::span<const std::uint64_t> run, const std::uint8_t* children,
                                std::uint8_t* nodes) {
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      const std::uint64_t place = ((leaves[i] >> (level - 1)) ^ 1U) - 2 * run.front();
      if (place < 2 * run.size()) {
        std::copy_n(children + place * node_bytes, node_bytes, openings[i] + level * node_bytes);
      }
    }
    suite.join(level - 1, children, run.size(), nodes);
  };
  const ForestShape below_crown{node_bytes, set.path_height(), std::size_t{1} << set.crown_height()};
  build_forest({below_crown, 1, make_leaves, make_parents}, {}, out);
  return root_of_crown(suite, out);
}

std::optional<Bytes> horst_root(const Suite& suite, std::span<const std::uint32_t> leaves,
                                const std::uint8_t* signature) {
  const Parameters& set = suite.set();
  const Rows crown = packed(signature, node_bytes);
  const Rows openings = packed(signature + set.crown_bytes(), set.opening_bytes());
  Bytes storage(leaves.size() * node_bytes);
  const OutRows nodes = packed_out(storage.data(), node_bytes);
  copy_rows(openings.part(0, node_bytes), nodes, leaves.size());
  suite.hash_unmasked(nodes.data, leaves.size());
  climb_paths(node_bytes, set.path_height(), suite.parents(0), std::vector<std::uint64_t>(leaves.begin(), leaves.end()),
              openings.part(node_bytes, set.path_height() * node_bytes), nodes.data);
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    if (!std::equal(nodes[i], nodes[i + 1], crown[leaves[i] >> set.path_height()])) return std::nullopt;
  }
  return root_of_crown(suite, signature);
}

}  // namespace forsmith::sphincs256
