#include "attack/graft/exposed_keys.hpp"

#include <algorithm>
#include <functional>
#include <string_view>
#include <utility>

#include "analysis/flaws/reused_key.hpp"

namespace forsmith {

bool ExposedKeys::add(const sphincs_plus::Position& position, std::uint64_t query, ByteView nodes, ByteView digits) {
  ExposedKey& key = keys_[position];
  const bool is_first_valid = key.nodes.empty() && !digits.empty();
  const std::size_t hash = std::hash<std::string_view>()(as_text(nodes));
  if (std::ranges::count(key.seen, hash) > 0 && !is_first_valid) return false;
  key.seen.push_back(hash);

  bool gained = false;
  if (is_first_valid) {
    key.nodes = to_bytes(nodes);
    key.lowest.assign(digits.begin(), digits.end());
    key.valid_query = query;
    for (const Bytes& earlier : std::exchange(key.waiting, {})) gained = take_earlier(position, key, earlier) || gained;
  } else if (key.nodes.empty()) {
    key.waiting.push_back(to_bytes(nodes));
  } else {
    // Even a valid signature is located by hashing, since a fault in the key's own secrets gives it other chains.
    gained = take_earlier(position, key, nodes);
  }
  if (!gained) return false;
  if (const double bits = graft_bits(suite_->parameters(), position.layer, key.lowest); bits < best_bits_) {
    best_bits_ = bits;
    best_ = position;
  }
  return true;
}

bool ExposedKeys::take_earlier(const sphincs_plus::Position& position, ExposedKey& key, ByteView nodes) const {
  const std::size_t n = suite_->parameters().n;
  const auto steps = chain_positions(*suite_, position, key.nodes, key.lowest, nodes);
  bool gained = false;
  for (std::size_t chain = 0; chain < steps.size(); ++chain) {
    const unsigned step = steps[chain].value_or(key.lowest[chain]);
    if (step >= key.lowest[chain]) continue;
    key.lowest[chain] = step;
    std::copy_n(&nodes[chain * n], n, &key.nodes[chain * n]);
    gained = true;
  }
  return gained;
}

const ExposedKey* ExposedKeys::find(const sphincs_plus::Position& position) const {
  const auto found = keys_.find(position);
  return found == keys_.end() || found->second.nodes.empty() ? nullptr : &found->second;
}

}  // namespace forsmith
