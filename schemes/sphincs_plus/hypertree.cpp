#include "schemes/sphincs_plus/hypertree.hpp"

#include <algorithm>
#include <vector>

#include "schemes/sphincs_plus/wots.hpp"
#include "schemes/trees/forest.hpp"

namespace forsmith::sphincs_plus {
namespace {

/// The XMSS trees that hold these keys, as one forest.
class Subtrees {
 public:
  Subtrees(const HashSuite& suite, std::span<const Position> keys)
      : suite_(&suite), keys_(keys), height_(suite.parameters().subtree_height()) {}

  [[nodiscard]] MakeParents parents() const {
    return [this](unsigned level, std::span<const std::uint64_t> numbers, const std::uint8_t* children,
                  std::uint8_t* out) {
      std::vector<Address> addresses;
      addresses.reserve(numbers.size());
      for (const std::uint64_t number : numbers) {
        const Position node = locate(level, number);
        addresses.emplace_back(Address::Type::tree, Position{node.tree, 0, node.layer}, level, node.leaf);
      }
      suite_->hash(addresses, packed(children, std::size_t{2} * suite_->parameters().n), out);
    };
  }

  /// Returns the roots. `known` has the public keys of the keys themselves, if they are already computed.
  [[nodiscard]] Bytes build(ByteView sk_seed, const WotsKeys* known, const Openings& openings) const {
    const Parameters& parameters = suite_->parameters();
    const auto leaves = [&](std::uint64_t first, std::size_t count, std::uint8_t* out) {
      make_leaves(sk_seed, known, first, count, packed_out(out, parameters.n));
    };
    Bytes roots(keys_.size() * parameters.n);
    const std::size_t hashes_per_leaf = std::size_t{parameters.chains()} * parameters.w;
    build_forest({{parameters.n, height_, keys_.size()}, hashes_per_leaf, leaves, parents()}, openings, roots.data());
    return roots;
  }

 private:
  [[nodiscard]] Position locate(unsigned level, std::uint64_t number) const {
    const Position& key = keys_[number >> (height_ - level)];
    return {key.tree, static_cast<std::uint32_t>(number & low_mask(height_ - level)), key.layer};
  }

  void make_leaves(ByteView sk_seed, const WotsKeys* known, std::uint64_t first, std::size_t count, OutRows out) const {
    std::vector<Position> missing;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t tree = (first + i) >> height_;
      const Position leaf = locate(0, first + i);
      if (known != nullptr && leaf == keys_[tree]) {
        std::ranges::copy(known->public_key(tree), out[i]);
      } else {
        missing.push_back(leaf);
        places.push_back(i);
      }
    }
    Bytes made(missing.size() * out.bytes);
    wots_public_keys(*suite_, sk_seed, missing, made);
    for (std::size_t i = 0; i < places.size(); ++i) std::copy_n(made.data() + i * out.bytes, out.bytes, out[places[i]]);
  }

  const HashSuite* suite_;
  std::span<const Position> keys_;
  unsigned height_;
};

}  // namespace

Bytes hypertree_root(const HashSuite& suite, ByteView sk_seed) {
  const Position top{.layer = suite.parameters().d - 1};
  return Subtrees(suite, {&top, 1}).build(sk_seed, nullptr, {});
}

Bytes hypertree_sign(const HashSuite& suite, ByteView sk_seed, const Position& instance, ByteView value,
                     unsigned layers, ByteSpan out) {
  const Parameters& parameters = suite.parameters();
  const std::size_t n = parameters.n;
  std::vector<Position> keys;
  std::vector<std::uint32_t> leaves;
  for (Position key = instance; key.layer < layers; key = key.above(parameters.subtree_height())) {
    keys.push_back(key);
    leaves.push_back(key.leaf);
  }
  const OutRows signatures = packed_out(out.data(), parameters.layer_bytes());
  const WotsKeys chains(suite, sk_seed, keys);
  const OutRows paths = signatures.part(parameters.wots_bytes(), parameters.subtree_height() * n);
  const Bytes roots = Subtrees(suite, keys).build(sk_seed, &chains, {leaves, paths});
  for (std::size_t layer = 0; layer < layers; ++layer) {
    const ByteSpan signature(signatures[layer], signatures.bytes);
    const ByteSpan trailer = signature.last(parameters.trailer_bytes());
    chains.reveal(layer, parameters.encoding().encode(suite, keys[layer], value, trailer), signature);
    value = ByteView(roots).subspan(layer * n, n);
  }
  return to_bytes(value);
}

Bytes subtree_root_from_signature(const HashSuite& suite, const Position& key, ByteView value, ByteView layer) {
  return subtree_node_from_signature(suite, key, value, layer, suite.parameters().subtree_height());
}

Bytes subtree_node_from_signature(const HashSuite& suite, const Position& key, ByteView value, ByteView layer,
                                  unsigned levels) {
  const Parameters& set = suite.parameters();
  const std::optional<Digits> digits = set.encoding().decode(suite, key, value, layer.last(set.trailer_bytes()));
  if (!digits) return {};
  Bytes node = wots_public_key_from_signature(suite, key, layer.first(set.wots_bytes()), *digits);
  const std::uint64_t leaf = key.leaf;
  const Rows path = repeated(layer.subspan(set.wots_bytes(), set.subtree_height() * node.size()));
  climb_paths(node.size(), levels, Subtrees(suite, {&key, 1}).parents(), {&leaf, 1}, path, node.data());
  return node;
}

Bytes hypertree_root_from_signature(const HashSuite& suite, const Position& instance, ByteView value, ByteView layers) {
  const Parameters& set = suite.parameters();
  const std::size_t layer_bytes = set.layer_bytes();
  Bytes node = to_bytes(value);
  for (Position key = instance; key.layer < set.d && !node.empty(); key = key.above(set.subtree_height())) {
    node = subtree_root_from_signature(suite, key, node, layers.subspan(key.layer * layer_bytes, layer_bytes));
  }
  return node;
}

}  // namespace forsmith::sphincs_plus
