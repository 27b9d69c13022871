#include "analysis/audit/traces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace forsmith {

std::size_t Trace::memory_bytes() const {
  // The allocator's headers, the origin, and the rows of the tables that a report sorts.
  constexpr std::size_t overhead = 256;
  return sizeof(Trace) + overhead + parts.leaves.size() + parts.digits.size() + layers.size() * sizeof(Layer);
}

std::uint32_t Traces::add(const Origin& origin, Trace trace) {
  traces_.push_back(std::move(trace));
  return origins_.add(origin);
}

sphincs_plus::Position Traces::key(std::uint32_t number, unsigned layer) const {
  sphincs_plus::Position position = traces_[number].parts.instance;
  while (position.layer < layer) position = position.above(anatomy_->hypertree().subtree_height);
  return position;
}

ByteView Traces::digits(std::uint32_t number, unsigned layer) const {
  const ByteView all = traces_[number].parts.digits;
  const std::size_t chains = anatomy_->hypertree().chains;
  return all.empty() ? all : all.subspan(layer * chains, chains);
}

std::vector<std::uint32_t> Traces::independent() const {
  std::vector<std::uint32_t> numbers;
  for (std::uint32_t number = 0; number < size(); ++number) {
    if (traces_[number].parts.is_valid) numbers.push_back(number);
  }
  const auto identity = [&](std::uint32_t number) { return std::pair(traces_[number].r, traces_[number].message); };
  std::ranges::stable_sort(numbers, {}, identity);
  numbers.erase(std::ranges::unique(numbers, {}, identity).begin(), numbers.end());
  return numbers;
}

std::vector<Traces::KeyUse> Traces::uses(unsigned layer) const {
  std::vector<KeyUse> all;
  all.reserve(size());
  for (std::uint32_t number = 0; number < size(); ++number) all.push_back({key(number, layer), number});
  std::ranges::sort(all, {}, [&](const KeyUse& use) {
    return std::tuple(use.key.tree, use.key.leaf, !traces_[use.signature].parts.is_valid, use.signature);
  });
  return all;
}

double Traces::bits_to_reach(unsigned layer) const {
  return std::max(0.0, anatomy_->hypertree().key_bits(layer) - std::log2(size()));
}

std::string key_text(const sphincs_plus::Position& key) {
  return fmt::format("layer {}, tree {}, key pair {}", key.layer, key.tree, key.leaf);
}

}  // namespace forsmith
