#include "analysis/search/ranking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "support/errors.hpp"

namespace forsmith {

SetRanking::SetRanking(const SearchRequest& request) : top_(request.top) {
  const auto limit = [&](std::string_view name, double most) {
    const SetCost& cost = find_set_cost(name);
    if (std::isfinite(most)) limits_.emplace_back(cost, most);
  };
  limit("signature-bytes", request.max_signature_bytes);
  limit("sign-hashes", request.max_sign_hashes);
  limit("cached-sign-hashes", request.max_cached_sign_hashes);
  limit("verify-hashes", request.max_verify_hashes);
  for (const auto& [name, most] : request.limits) limit(name, most);
  if (!request.pareto) return;
  front_ = {find_set_cost(request.front[0]), find_set_cost(request.front[1])};
  if (front_[0].name == front_[1].name)
    throw InputError(fmt::format("a front needs two different costs, not {} twice", front_[0].name));
}

bool SetRanking::reads_calls() const {
  return std::ranges::any_of(front_, &SetCost::counts_calls) ||
         std::ranges::any_of(limits_, [](const auto& limit) { return limit.first.counts_calls; });
}

bool SetRanking::reads(double HashCounts::* operation) const {
  return std::ranges::count(front_, operation, &SetCost::operation) > 0 ||
         std::ranges::any_of(limits_, [&](const auto& limit) { return limit.first.operation == operation; });
}

bool SetRanking::front_has_verifying() const {
  return std::ranges::any_of(front_, [](const SetCost& cost) {
    return cost.operation == &HashCounts::verify || cost.operation == &HashCounts::worst_verify;
  });
}

SetRanking::Rank SetRanking::rank_of(const Entry& entry) const {
  const auto along = [&](std::size_t axis) {
    return front_.empty() ? 0 : front_[axis].of(entry.signature_bytes, entry.hashes, entry.calls);
  };
  return {along(0), along(1), entry.signature_bytes, entry.hashes.sign, entry.hashes.verify, entry.choice};
}

bool SetRanking::admits(const Entry& entry) const {
  for (const auto& [cost, most] : limits_) {
    if (cost.of(entry.signature_bytes, entry.hashes, entry.calls) > most) return false;
  }
  const Rank rank = rank_of(entry);
  if (front_.empty()) return kept_.size() < top_ || (top_ > 0 && rank < *kept_.rbegin());
  const auto later = kept_.upper_bound(rank);
  return later == kept_.begin() || std::get<1>(*std::prev(later)) > std::get<1>(rank);
}

void SetRanking::add(const Entry& entry) {
  const Rank rank = rank_of(entry);
  auto later = std::next(kept_.insert(rank).first);
  if (front_.empty()) {
    if (kept_.size() > top_) kept_.erase(std::prev(kept_.end()));
    return;
  }
  while (later != kept_.end() && std::get<1>(*later) >= std::get<1>(rank)) later = kept_.erase(later);
}

std::vector<SetRanking::Choice> SetRanking::best() const {
  std::vector<Choice> choices;
  for (auto rank = kept_.begin(); rank != kept_.end() && choices.size() < top_; ++rank)
    choices.push_back(std::get<Choice>(*rank));
  return choices;
}

}  // namespace forsmith
