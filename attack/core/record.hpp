#pragma once

#include <cstdint>
#include <string_view>

#include "support/bytes.hpp"

namespace forsmith {

/// Redis counts with doubles, so a campaign numbers its queries, and its tries, below this.
inline constexpr std::uint64_t most_numbers = std::uint64_t{1} << 53U;

struct Range {
  std::uint64_t first = 0;
  std::uint64_t count = 0;

  [[nodiscard]] std::uint64_t end() const { return first + count; }
};

/// An attack first queries the oracle, then searches offline. It may skip either.
enum class Phase : std::uint8_t { query, search };

[[nodiscard]] constexpr std::string_view phase_name(Phase phase) { return phase == Phase::query ? "query" : "search"; }

/// A range of query numbers or of try numbers. Jobs are numbered from 1, in the order in which they are handed out.
struct Job {
  std::uint64_t id = 0;
  Phase phase = Phase::query;
  Range range{};
};

/// What came of a job.
struct Record {
  Job job{};
  /// The queries answered, or the tries made.
  std::uint64_t work = 0;
  /// Signatures, or long parts of them, that the oracle had to compute.
  std::uint64_t fetched = 0;
  /// The oracle's budget cut the job short.
  bool refused = false;
  /// At least 1 if the job was done.
  std::uint64_t microseconds = 0;
  /// In the attack's own format.
  Bytes data{};

  /// The job's queries count as asked, but their answers were lost with a worker and cannot be asked for again.
  [[nodiscard]] bool is_lost() const { return microseconds == 0; }
};

}  // namespace forsmith
