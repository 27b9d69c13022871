#include "analysis/parameter_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <tuple>

#include "analysis/cost/subset.hpp"
#include "mitigations/mitigation.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

using sphincs_plus::Parameters;

constexpr unsigned most_fors_trees = 128;
constexpr unsigned tallest_hypertree = 64 + tallest_tree;

/// An address numbers FORS leaves in 32 bits, and a larger forest would reuse its secrets.
unsigned most_trees_of_height(unsigned a) {
  return static_cast<unsigned>(std::min<std::uint64_t>(most_fors_trees, std::uint64_t{1} << (32 - a)));
}

Parameters starting_set(const SearchRequest& request) {
  constexpr unsigned widest_n = 32;
  const std::optional<Parameters> base = sphincs_plus::parse_parameters(SchemeSpec(request.base));
  if (!base || base->mitigation != sphincs_plus::Mitigation::none) {
    throw InputError(fmt::format("'{}' is not an unpatched SLH-DSA or SPHINCS+ set", printable(request.base)));
  }
  Parameters set = *base;
  if (set.sum > 0 || set.z > 0) throw InputError("a set with sum or z has no analysis");
  set.n = request.n.value_or(std::clamp(static_cast<unsigned>(std::ceil(request.security.bits / 8)), 4U, widest_n));
  return set;
}

class Ranking {
 public:
  explicit Ranking(const SearchRequest& request) : request_(&request) {}

  /// False if the set is past a limit or too large to be listed, as it then is with any greater k.
  bool offer(const Parameters& set) {
    const HashCounts hashes = count_hashes(set);
    const Rank rank{set.signature_bytes(), hashes.sign, hashes.verify, set.h, set.d, set.k, set.a, set.w};
    if (static_cast<double>(set.signature_bytes()) > request_->max_signature_bytes ||
        hashes.sign > request_->max_sign_hashes || hashes.cached_sign > request_->max_cached_sign_hashes ||
        hashes.verify > request_->max_verify_hashes) {
      return false;
    }
    return request_->pareto ? offer_to_front(rank, set) : offer_to_top(rank, set);
  }

  [[nodiscard]] auto sets() const { return std::views::values(best_) | std::views::take(request_->top); }

 private:
  using Rank = std::tuple<std::size_t, double, double, unsigned, unsigned, unsigned, unsigned, unsigned>;

  bool offer_to_top(const Rank& rank, const Parameters& set) {
    if (best_.size() == request_->top) {
      if (rank > best_.rbegin()->first) return false;
      best_.erase(std::prev(best_.end()));
    }
    best_.emplace(rank, set);
    return true;
  }

  /// Along the front, signing gets cheaper as signatures grow.
  bool offer_to_front(const Rank& rank, const Parameters& set) {
    const auto sign_hashes = [](const Rank& of) { return std::get<1>(of); };
    auto larger = best_.upper_bound(rank);
    if (larger != best_.begin() && sign_hashes(std::prev(larger)->first) <= sign_hashes(rank)) return false;
    while (larger != best_.end() && sign_hashes(larger->first) >= sign_hashes(rank)) larger = best_.erase(larger);
    best_.emplace(rank, set);
    return false;
  }

  const SearchRequest* request_;
  std::map<Rank, Parameters> best_;
};

/// Every way to cut a hypertree into layers, and every w, from `set.k` trees up.
void offer_hypertrees(Parameters set, Ranking& ranking) {
  const unsigned least_k = set.k;
  for (unsigned height = 1; height <= tallest_tree; ++height) {
    if (set.h % height != 0 || set.h - height > 64) continue;
    set.d = set.h / height;
    for (set.w = 2; set.w <= 256; set.w *= 2) {
      for (set.k = least_k; set.k <= most_trees_of_height(set.a) && ranking.offer(set);) ++set.k;
    }
  }
}

}  // namespace

std::vector<FoundSet> search_parameters(const SearchRequest& request) {
  Parameters set = starting_set(request);
  const auto meets = [&](const Requirement& requirement, unsigned k) {
    return subset_bits_after({set.h, k, set.a}, requirement.signatures) >= requirement.bits;
  };
  const auto is_secure = [&](unsigned k) {
    return meets(request.security, k) && (!request.overuse || meets(*request.overuse, k));
  };
  if (std::max(request.security.bits, request.overuse.value_or(Requirement()).bits) > 8 * set.n) return {};

  // Security grows with h and with k, so the least k that serves only falls as h rises.
  Ranking ranking(request);
  for (set.a = 1; set.a <= tallest_tree; ++set.a) {
    const unsigned none = most_trees_of_height(set.a) + 1;
    set.k = none;
    for (set.h = 1; set.h <= tallest_hypertree; ++set.h) {
      while (set.k > 1 && is_secure(set.k - 1)) --set.k;
      if (set.k != none) offer_hypertrees(set, ranking);
    }
  }

  std::vector<FoundSet> found;
  for (const Parameters& best : ranking.sets()) {
    const ForsShape shape{best.h, best.k, best.a};
    found.push_back({best, count_hashes(best), subset_bits_after(shape, request.security.signatures)});
    if (request.overuse) found.back().overuse_bits = subset_bits_after(shape, request.overuse->signatures);
  }
  return found;
}

}  // namespace forsmith
