#pragma once

#include <cstdint>

#include "attack/core/attack.hpp"

namespace forsmith {

/// Progress, as sums over finished jobs: all the jobs of a campaign, or those that one worker did.
struct Tally {
  std::uint64_t jobs = 0;
  std::uint64_t queries = 0;
  /// Signatures, or long parts of them, that the oracle had to compute.
  std::uint64_t fetched = 0;
  std::uint64_t trials = 0;
  /// The try number that comes next.
  std::uint64_t search_end = 0;
  /// The time spent on queries, summed over threads.
  double query_seconds = 0;
  /// Query numbers that were handed out but that the oracle's budget refused. They are not asked again.
  std::uint64_t skipped = 0;
  /// Those of `queries` whose answers were lost.
  std::uint64_t lost = 0;
  /// The last job that the oracle's budget cut short.
  std::uint64_t refused_job = 0;
  /// The query number that comes next.
  std::uint64_t query_end = 0;
  /// What the attack has made of the jobs. A worker's own tally leaves it empty.
  Standing standing{};

  void add(const Record& record);
};

}  // namespace forsmith
