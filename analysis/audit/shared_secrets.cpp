#include "analysis/audit/shared_secrets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "analysis/audit/chance.hpp"
#include "analysis/audit/groups.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

enum class NodeRole : std::uint8_t { few_time_secret, few_time_path, chain, hypertree_path };

struct NodeAddress {
  NodeRole role{};
  sphincs_plus::Position key{};
  /// The few-time tree, or the chain.
  unsigned group = 0;
  unsigned height = 0;
  std::uint32_t index = 0;

  [[nodiscard]] std::uint16_t short_hash() const {
    const std::array<std::uint64_t, 6> fields = {
        static_cast<std::uint64_t>(role) << 32U | key.layer, key.tree, key.leaf, group, height, index};
    return static_cast<std::uint16_t>(
        fingerprint_of({reinterpret_cast<const std::uint8_t*>(fields.data()), sizeof fields}));
  }

  [[nodiscard]] std::string text() const {
    if (role == NodeRole::chain) return fmt::format("chain {} at {}", group, key_text(key));
    if (role == NodeRole::hypertree_path)
      return fmt::format("node {} at height {} of layer {}, tree {}", index, height, key.layer, key.tree);
    const std::string node = role == NodeRole::few_time_secret ? fmt::format("secret {}", index)
                                                               : fmt::format("node {} at height {}", index, height);
    return fmt::format("{} of few-time tree {} at {}", node, group, key_text(key));
  }
};

/// Nodes are numbered through the few-time openings, then through the layers.
NodeAddress address_of_node(const Traces& traces, std::uint32_t signature, unsigned node) {
  const FewTimeShape& shape = traces.anatomy().few_time();
  const HypertreeShape& hypertree = traces.anatomy().hypertree();
  const auto per_opening = static_cast<unsigned>(shape.opening_bytes / hypertree.node_bytes);
  if (const unsigned opening = node / per_opening; opening < shape.k) {
    const Dissection& parts = traces[signature].parts;
    const std::uint32_t leaf = shape.leaf(parts.leaves.data(), opening);
    const unsigned step = node % per_opening;
    if (step == 0) return {NodeRole::few_time_secret, parts.instance, shape.tree_of(opening), 0, leaf};
    return {NodeRole::few_time_path, parts.instance, shape.tree_of(opening), step - 1, (leaf >> (step - 1)) ^ 1U};
  }
  node -= shape.k * per_opening;
  const unsigned per_layer = hypertree.chains + hypertree.subtree_height;
  const sphincs_plus::Position key = traces.key(signature, node / per_layer);
  if (node % per_layer < hypertree.chains) return {NodeRole::chain, key, node % per_layer};
  const unsigned height = node % per_layer - hypertree.chains;
  return {NodeRole::hypertree_path, {key.tree, 0, key.layer}, 0, height, (key.leaf >> height) ^ 1U};
}

/// Counts the pairs of addresses that hold one node, by the fields in which they differ.
class AddressDifferences {
 public:
  void add(const NodeAddress& one, const NodeAddress& other) {
    const bool is_same_role = one.role == other.role;
    const bool is_few_time = one.role == NodeRole::few_time_secret && is_same_role;
    fields_["the type"] += !is_same_role;
    fields_["the layer"] += one.key.layer != other.key.layer;
    fields_["the key pair"] += one.key.leaf != other.key.leaf;
    fields_[one.role == NodeRole::chain ? "the chain" : "the few-time tree"] +=
        is_same_role && one.group != other.group;
    fields_["the node's index"] += is_same_role && (one.height != other.height || one.index != other.index);
    for (unsigned bit = 0; bit < tree_bits_.size(); ++bit)
      tree_bits_[bit] += (one.key.tree ^ other.key.tree) >> bit & 1U;
    if (!is_few_time) {
      ++in_layer_[std::max(one.key.layer, other.key.layer)];
    } else if (one.group != other.group || one.index != other.index) {
      ++across_leaves_;
    }
  }

  /// `by_chance` is the mean number of pairs that chance gives. This function and those below ignore any count that it
  /// explains.
  [[nodiscard]] std::string ignored_fields(double by_chance) const {
    std::vector<std::string> names;
    const auto differs = [&](std::uint64_t count) { return is_beyond_chance(count, by_chance); };
    if (const auto* const lowest = std::ranges::find_if(tree_bits_, differs); lowest != tree_bits_.end()) {
      const auto bit = lowest - tree_bits_.begin();
      names.push_back(bit == 0 ? "the tree index" : fmt::format("the tree index from bit {} up", bit));
    }
    for (const auto& [name, count] : fields_) {
      if (differs(count)) names.emplace_back(name);
    }
    return join(names, ", ");
  }
  /// The highest layer in which a node other than a few-time secret is shared.
  [[nodiscard]] std::optional<unsigned> highest_layer(double by_chance) const {
    std::optional<unsigned> highest;
    for (const auto& [layer, count] : in_layer_) {
      if (is_beyond_chance(count, by_chance)) highest = layer;
    }
    return highest;
  }
  [[nodiscard]] bool mixes_leaves(double by_chance) const { return is_beyond_chance(across_leaves_, by_chance); }

 private:
  std::map<std::string_view, std::uint64_t> fields_;
  std::array<std::uint64_t, 64> tree_bits_{};
  std::map<unsigned, std::uint64_t> in_layer_;
  std::uint64_t across_leaves_ = 0;
};

/// The pairs of addresses that hold one node, as one sample of nodes or the comparison of layers has found them.
struct SharedPairs {
  Finding finding{.kind = FindingKind::shared_secrets};
  AddressDifferences differences{};
  double by_chance = 0;

  void add(const Traces& traces, std::uint32_t first, const NodeAddress& one, std::uint32_t second,
           const NodeAddress& other) {
    ++finding.count;
    differences.add(one, other);
    if (!finding.wants_evidence()) return;
    finding.evidence.push_back(
        {{traces.origin(first), traces.origin(second)}, fmt::format("{} is also {}", one.text(), other.text())});
  }
};

/// An invalid signature's address is not certain, since its record may hold the wrong message. But whatever the
/// addresses, two signatures have the same chain nodes on a layer only as often as they meet at one of its keys. A
/// signer that cuts the tree index short makes them meet far more often.
SharedPairs layers_shared_too_often(const Traces& traces) {
  const HypertreeShape& hypertree = traces.anatomy().hypertree();
  std::vector<std::uint32_t> numbers(traces.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  for (const auto field : {&Trace::r, &Trace::message}) {
    const auto value = [&](std::uint32_t number) { return traces[number].*field; };
    std::ranges::sort(numbers, {}, value);
    numbers.erase(std::ranges::unique(numbers, {}, value).begin(), numbers.end());
  }
  SharedPairs pairs;
  for (unsigned layer = 0; layer < hypertree.layers; ++layer) {
    const auto chains = [&](std::uint32_t number) { return traces[number].layers[layer].chains; };
    std::ranges::sort(numbers, {}, chains);
    std::uint64_t different = 0;
    for_each_group(numbers, chains, [&](const auto& /*group*/) { ++different; });
    // Fingerprints have 64 bits, so they repeat by chance as if there were no more keys than that.
    const double keys = std::exp2(std::min(63U, hypertree.key_bits(layer)));
    if (!hits_too_few_cells(keys, numbers.size(), different, hypertree.layers)) continue;
    for_each_group(numbers, chains, [&](const auto& group) {
      const NodeAddress first{NodeRole::chain, traces.key(group.front(), layer)};
      for (const std::uint32_t number : group) {
        const NodeAddress other{NodeRole::chain, traces.key(number, layer)};
        if (other.key != first.key) pairs.add(traces, group.front(), first, number, other);
      }
    });
    if (pairs.finding.count > 0) break;
  }
  return pairs;
}

void price_shared_secrets(const Traces& traces, SharedPairs& pairs) {
  Finding& finding = pairs.finding;
  // Shared chains may give away whole subtrees, which are of use once a signature has shown the key above.
  const std::optional<unsigned> layer = pairs.differences.highest_layer(pairs.by_chance);
  finding.bits = traces.bits_to_reach(layer ? *layer + 1 : 0);
  const std::unique_ptr<LeakMeter> meter = traces.anatomy().meter_shared_secrets();
  if (layer || pairs.differences.mixes_leaves(pairs.by_chance) || !meter) return;
  for (const std::uint32_t number : traces.independent()) meter->add(traces[number].parts);
  const PricedAttack price = meter->price();
  finding.bits = price.bits;
  finding.attack = price.attack;
}

/// The fewest signatures in which secrets that all instances share would show, but for a chance of 1 in a million.
double signatures_to_show_sharing(const Anatomy& anatomy) {
  const FewTimeShape& shape = anatomy.few_time();
  // Two signatures open the same leaf of a tree with chance 2^-a, and exp(-14) is below that rate. Short nodes need
  // more repeats, to stand out from those by chance.
  const double repeats = anatomy.hypertree().node_bytes < 8 ? 28 : 14;
  return std::ceil(1 + std::sqrt(2 * repeats * std::exp2(shape.a) * shape.trees() / (shape.k * shape.k)));
}

}  // namespace

SharedSecretsTest::SharedSecretsTest(const Traces& traces)
    : traces_(&traces),
      secrets_(traces.anatomy().hypertree().node_bytes),
      others_(traces.anatomy().hypertree().node_bytes) {}

std::vector<std::uint64_t> SharedSecretsTest::fingerprints(ByteView signature) const {
  const Anatomy& anatomy = traces_->anatomy();
  const HypertreeShape& hypertree = anatomy.hypertree();
  const std::size_t n = hypertree.node_bytes;
  std::vector<std::uint64_t> all;
  all.reserve(signature.size() / n);
  const auto cut = [&](ByteView nodes) {
    for (std::size_t at = 0; at < nodes.size(); at += n) all.push_back(fingerprint_of(nodes.subspan(at, n)));
  };
  cut(signature.first(anatomy.few_time().hypertree_offset()).subspan(anatomy.few_time().openings_offset));
  for (unsigned layer = 0; layer < hypertree.layers; ++layer)
    cut(anatomy.layer(signature, layer).first(hypertree.chains_bytes() + hypertree.subtree_height * n));
  return all;
}

void SharedSecretsTest::add(std::uint32_t signature, const std::vector<std::uint64_t>& fingerprints) {
  constexpr std::size_t least_capacity = 1U << 16U;
  // The standard sets reveal 20 to 110 secrets in a signature.
  constexpr std::size_t secrets_per_signature = 160;
  const FewTimeShape& shape = traces_->anatomy().few_time();
  const HypertreeShape& hypertree = traces_->anatomy().hypertree();
  std::uint16_t node = 0;
  const auto take = [&](bool is_secret) {
    NodeSample& sample = is_secret ? secrets_ : others_;
    if (sample.wants(fingerprints[node])) {
      sample.add({fingerprints[node], signature, node, address_of_node(*traces_, signature, node).short_hash()},
                 least_capacity + (is_secret ? secrets_per_signature * signature : 0));
    }
    ++node;
  };
  for (unsigned opening = 0; opening < shape.k; ++opening) {
    for (std::size_t at = 0; at < shape.opening_bytes; at += hypertree.node_bytes) take(at == 0);
  }
  for (unsigned layer = 0; layer < hypertree.layers; ++layer) {
    const ByteView digits = traces_->digits(signature, layer);
    for (unsigned at = 0; at < hypertree.chains + hypertree.subtree_height; ++at)
      take(at < digits.size() && digits[at] == 0);
  }
}

void SharedSecretsTest::report(SignerFindings& result) {
  const Traces& traces = *traces_;
  SharedPairs pairs;
  for (NodeSample* const sample : {&secrets_, &others_}) {
    pairs = {};
    pairs.by_chance = sample->for_each_repeat([&](const NodeSample::Sighting& one, const NodeSample::Sighting& other) {
      pairs.add(traces, one.signature, address_of_node(traces, one.signature, one.node), other.signature,
                address_of_node(traces, other.signature, other.node));
    });
    if (is_beyond_chance(pairs.finding.count, pairs.by_chance, 2)) break;
    pairs = {};
  }
  const std::size_t valid = traces.independent().size();
  if (pairs.finding.count == 0 && valid < traces.size()) pairs = layers_shared_too_often(traces);

  if (pairs.finding.count > 0) {
    const std::string fields = pairs.differences.ignored_fields(pairs.by_chance);
    pairs.finding.summary =
        fmt::format("shared secrets: {} times, a node stands at a second address{}", pairs.finding.count,
                    fields.empty() ? "" : "; the signer seems to ignore " + fields);
    price_shared_secrets(traces, pairs);
    result.findings.push_back(std::move(pairs.finding));
  } else if (const double needed = signatures_to_show_sharing(traces.anatomy()); static_cast<double>(valid) < needed) {
    result.not_tested.push_back(
        {FindingKind::shared_secrets, fmt::format("it needs {} valid signatures, and has {}", needed, valid)});
  } else if (secrets_.share() < 1 || others_.share() < 1) {
    result.sampled.push_back(
        fmt::format("shared-secrets compared {} secrets, and 1 in {:.0f} of the other nodes",
                    secrets_.share() < 1 ? fmt::format("1 in {:.0f} of the", 1 / secrets_.share()) : "all the",
                    1 / others_.share()));
  }
}

}  // namespace forsmith
