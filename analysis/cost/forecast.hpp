#pragma once

#include <limits>

namespace forsmith {

/// What an attack that first queries and then tries offline should cost. `low` and `high` are the 10% and 90% points.
/// Costs are in units of one offline try.
struct Forecast {
  double queries = 0;  ///< For the median key
  double queries_low = 0;
  double queries_high = 0;
  double tries = 0;  ///< The mean for that key, all targets together; infinite if it leaves nothing to try
  double tries_low = 0;
  double tries_high = 0;

  /// The attack makes at least this many queries, even if every target already has a candidate.
  double least_queries = 0;
  /// An attack that has not succeeded after this many queries gives up, since its model has failed.
  double most_queries = 0;
  /// How many different tries there are.
  double most_tries = std::numeric_limits<double>::infinity();

  double query_cost = 0;
  /// The measured cost of a query, divided by `query_cost`. The plan assumes the measured cost.
  double dearness = 1;
  /// The cost of fetching the signatures that the forgeries are made of.
  double fetch_cost = 0;
  /// The cost of one whole signature.
  double signature_cost = 0;
  /// The calls of the hash primitive in one try.
  double try_hashes = 1;

  /// The memory used after `queries_high` queries.
  double memory_bytes = 0;
  /// The memory that the attack cannot do without, whatever the limit.
  double least_memory_bytes = 0;
  /// The attack records what 2^watched_bits instances reveal, and ignores the others.
  unsigned watched_bits = 0;
  /// Its records hold each query's randomizer, which is shorter than what it selects but must be hashed again.
  bool short_rows = false;
  /// For lack of memory, it watches only one instance of a capture in 2^unwatched_bits.
  unsigned unwatched_bits = 0;

  /// If this is not 0, the forger works out the answers to `queries` offline, at so many tries each. The signer is
  /// asked only for the `fetches` signatures that the forgeries are made of.
  double tries_per_offline_query = 0;
  double fetches = 0;

  [[nodiscard]] bool queries_offline() const { return tries_per_offline_query > 0; }
  /// The same forecast as the signer and the user see it: offline queries count as tries, and fetches as queries.
  [[nodiscard]] Forecast as_reported() const {
    if (!queries_offline()) return *this;
    Forecast reported = *this;
    reported.tries += queries * tries_per_offline_query;
    reported.tries_low += queries_low * tries_per_offline_query;
    reported.tries_high += queries_high * tries_per_offline_query;
    reported.queries = reported.queries_low = reported.queries_high = fetches;
    reported.tries_per_offline_query = 0;
    return reported;
  }
  /// False if the queries alone make the candidates.
  [[nodiscard]] bool searches() const { return most_tries > 0; }
  [[nodiscard]] double cost_of(double query_count, double try_count) const {
    return query_count * query_cost + fetch_cost + try_count;
  }
  [[nodiscard]] double hashes() const { return cost_of(queries, tries) * try_hashes; }
};

}  // namespace forsmith
