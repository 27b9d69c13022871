#pragma once

#include <array>
#include <cstddef>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "analysis/parameter_search.hpp"
#include "analysis/search/set_cost.hpp"

namespace forsmith {

/// The best sets that a search has met so far, within the request's limits: the first few, or the Pareto front.
class SetRanking {
 public:
  /// The parameters that a search varies: h, d, k, a, w, sum and z.
  using Choice = std::array<unsigned, 7>;

  struct Entry {
    Choice choice{};
    std::size_t signature_bytes = 0;
    HashCounts hashes{};
    HashCounts calls{};
  };

  /// Throws InputError if the request names an unknown cost, or one cost twice for its front.
  explicit SetRanking(const SearchRequest& request);

  /// Whether a limit or the front counts calls of the primitive.
  [[nodiscard]] bool reads_calls() const;
  /// Whether a limit or the front counts this operation, in hashes or in calls.
  [[nodiscard]] bool reads(double HashCounts::* operation) const;
  /// Whether the front trades the cost of verifying against another.
  [[nodiscard]] bool front_has_verifying() const;

  /// Whether the entry would be kept. If not, neither would any that costs at least as much in every way.
  [[nodiscard]] bool admits(const Entry& entry) const;
  /// Keeps an entry that is admitted, and drops those that it displaces.
  void add(const Entry& entry);

  /// The best first, and no more than the request's `top`.
  [[nodiscard]] std::vector<Choice> best() const;

 private:
  /// The two costs of the front, or else zeros; then size, signing, verifying and the parameters.
  using Rank = std::tuple<double, double, std::size_t, double, double, Choice>;

  [[nodiscard]] Rank rank_of(const Entry& entry) const;

  std::size_t top_;
  std::vector<std::pair<SetCost, double>> limits_;
  /// Empty unless a front is wanted.
  std::vector<SetCost> front_;
  /// Along a front, the second cost falls as the first grows.
  std::set<Rank> kept_;
};

}  // namespace forsmith
