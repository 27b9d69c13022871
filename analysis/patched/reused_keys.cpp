#include "analysis/patched/reused_keys.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/cost/wots_chance.hpp"
#include "analysis/flaws/reused_key.hpp"
#include "mitigations/mitigation.hpp"
#include "schemes/sphincs_plus/wots.hpp"

namespace forsmith {

bool ReusedKeys::add(const sphincs_plus::Position& position, const WotsUse& use) {
  const WotsUse& first = first_uses_.try_emplace(position, use).first->second;
  if (first.value == use.value) return false;
  const auto [place, is_new] = places_.try_emplace(position, reused_.size());
  if (is_new) {
    reused_.push_back({position, first, wots_digits(*set_, ByteView(first.value).first(set_->n)),
                       std::vector(set_->chains(), first.query)});
  }
  ReusedKey& key = reused_[place->second];
  const std::vector<unsigned> digits = wots_digits(*set_, ByteView(use.value).first(set_->n));
  for (std::size_t chain = 0; chain < digits.size(); ++chain) {
    if (digits[chain] >= key.lowest[chain]) continue;
    key.lowest[chain] = digits[chain];
    key.sources[chain] = use.query;
  }
  key.chance = wots_signable_chance(*set_, key.lowest);
  if (!best_ || key.chance > reused_[*best_].chance) best_ = place->second;
  return true;
}

std::optional<std::size_t> ReusedKeys::find(const sphincs_plus::Position& position) const {
  const auto place = places_.find(position);
  return place == places_.end() ? std::nullopt : std::optional(place->second);
}

double ReusedKeys::success_per_try() const {
  if (set_->mitigation == sphincs_plus::Mitigation::extra_tree) return best_ ? reused_[*best_].chance : 0;
  double total = 0;
  for (const ReusedKey& key : reused_) total += key.chance;
  return total / std::exp2(set_->h);
}

bool ReusedKeys::can_sign(const ReusedKey& key, const std::uint8_t* value) const {
  return is_signable(*set_, key.lowest, value);
}

}  // namespace forsmith
