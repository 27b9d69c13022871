#include "analysis/flaws/pooled_secrets.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace forsmith {

void PooledSecrets::add(const sphincs_plus::Position& instance, std::span<const std::uint32_t> leaves) {
  std::vector<std::uint32_t>& opened = opened_[instance];
  opened.insert(opened.end(), leaves.begin(), leaves.end());
  for (unsigned tree = 0; tree < k_; ++tree) {
    std::uint32_t node = node_of_leaf(leaves[tree]);
    while (complete_.insert(std::uint64_t{tree} << 32U | node).second && is_complete(tree, node ^ 1U)) node /= 2;
  }
}

bool PooledSecrets::can_open(const sphincs_plus::Position& instance, std::span<const std::uint32_t> leaves) const {
  const auto found = opened_.find(instance);
  if (found == opened_.end()) return false;
  for (unsigned tree = 0; tree < k_; ++tree) {
    // The leaf's branch hangs from the revealed path that shares the most with its own.
    std::uint32_t nearest = ~0U;
    for (std::size_t at = tree; at < found->second.size(); at += k_) {
      nearest = std::min(nearest, found->second[at] ^ leaves[tree]);
    }
    if (nearest != 0 && !is_complete(tree, node_of_leaf(leaves[tree]) >> (std::bit_width(nearest) - 1))) return false;
  }
  return true;
}

double PooledSecrets::count_openable(unsigned tree, std::vector<std::uint32_t>& nodes) const {
  const auto drop_repeats = [&] { nodes.erase(std::ranges::unique(nodes).begin(), nodes.end()); };
  std::ranges::sort(nodes);
  drop_repeats();
  auto count = static_cast<double>(nodes.size());
  for (unsigned level = 0; level < a_; ++level) {
    for (const std::uint32_t node : nodes) {
      if (is_complete(tree, node ^ 1U) && !std::ranges::binary_search(nodes, node ^ 1U)) count += 1U << level;
    }
    for (std::uint32_t& node : nodes) node /= 2;
    drop_repeats();
  }
  return count;
}

double PooledSecrets::bits() const {
  std::vector<unsigned> incomplete;
  for (unsigned tree = 0; tree < k_; ++tree) {
    if (!is_complete(tree, 1)) incomplete.push_back(tree);
  }
  // A long double holds a product as small as 2^-(k * a).
  long double total = 0;
  std::vector<std::uint32_t> nodes;
  for (const auto& [instance, opened] : opened_) {
    long double share = 1;
    for (const unsigned tree : incomplete) {
      nodes.clear();
      for (std::size_t at = tree; at < opened.size(); at += k_) nodes.push_back(node_of_leaf(opened[at]));
      share *= count_openable(tree, nodes) / (1U << a_);
    }
    total += share;
  }
  return h_ + z_ - static_cast<double>(std::log2(total));
}

double PooledSecrets::chance() const { return std::exp2(-bits()); }

}  // namespace forsmith
