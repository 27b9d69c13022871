#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "analysis/cost/plan.hpp"
#include "schemes/scheme.hpp"

namespace forsmith {

/// What an attack's cost depends on, apart from the scheme.
struct AttackSetting {
  std::size_t targets = 1;
  double max_queries = std::numeric_limits<double>::infinity();
  double memory_bytes = 0x1p31;
  /// Each query costs a whole signature.
  bool whole_signatures = false;
  /// The signer cannot repeat a signature, so records must hold whole ones.
  bool hedged = false;
  /// Someone else's oracle, which may well be slower than ours.
  bool foreign_oracle = false;
  /// Fixed once a campaign has begun.
  std::optional<unsigned> watched_bits{};
};

/// Costs are in units of one offline try.
struct Forecast : AttackPlan {
  /// Short of this, even a full set of candidates does not end the queries.
  double least_queries = 0;
  /// Past this, something is wrong and more queries will not help.
  double most_queries = 0;
  /// How many different tries there are.
  double most_tries = std::numeric_limits<double>::infinity();

  double query_cost = 0;
  /// How many times dearer than that a query has turned out, and the plan takes it to be.
  double dearness = 1;
  /// Of fetching the signatures that the forgeries are made of.
  double fetch_cost = 0;
  /// Of one whole signature.
  double signature_cost = 0;
  /// The calls of the hash primitive in one try.
  double try_hashes = 1;

  double memory_bytes = 0;
  /// What the attack cannot do without, whatever the setting allows.
  double least_memory_bytes = 0;
  unsigned watched_bits = 0;

  /// False if the queries alone make the candidates.
  [[nodiscard]] bool searches() const { return most_tries > 0; }
  [[nodiscard]] double cost_of(double query_count, double try_count) const {
    return query_count * query_cost + fetch_cost + try_count;
  }
  [[nodiscard]] double hashes() const { return cost_of(queries, tries) * try_hashes; }
};

/// What an attack should cost, and when it should stop querying.
class CostModel : public Interface {
 public:
  [[nodiscard]] virtual Forecast forecast(double dearness) const = 0;
  [[nodiscard]] virtual bool worth_querying(const Forecast& /*plan*/, double /*queries*/,
                                            double /*success_per_try*/) const {
    return true;
  }
};

}  // namespace forsmith
