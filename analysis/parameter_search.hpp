#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/cost/hash_counts.hpp"
#include "analysis/search/set_cost.hpp"

namespace forsmith {

/// So many bits must be left after so many signatures.
struct Requirement {
  double bits = 0;
  double signatures = 0;
};

struct SearchRequest {
  static constexpr double unlimited = std::numeric_limits<double>::infinity();

  Requirement security{};
  /// A lower level that must still hold if the key is used for longer than planned.
  std::optional<Requirement> overuse{};
  /// By default, the fewest bytes that hold the bits.
  std::optional<unsigned> n{};
  /// The named set whose hash family the results take. They are named after its sibling of the level that n fits.
  std::string base = "slh-dsa-sha2-128s";
  double max_signature_bytes = unlimited;
  double max_sign_hashes = unlimited;
  double max_cached_sign_hashes = unlimited;
  double max_verify_hashes = unlimited;
  std::size_t top = 10;
  /// Keep only sets that no other beats in both costs of `front`.
  bool pareto = false;
  /// Also range over WOTS+C and FORS+C.
  bool compact = false;
  /// Conditions like `overuse`, which must all hold too.
  std::vector<Requirement> more_overuse{};
  /// Further limits, by the name of the cost; `set_costs()` lists the names.
  std::map<std::string, double> limits{};
  std::array<std::string, 2> front = {"signature-bytes", "sign-hashes"};

  /// `overuse`, then `more_overuse`.
  [[nodiscard]] std::vector<Requirement> overuse_conditions() const;
};

struct FoundSet {
  sphincs_plus::Parameters set;
  HashCounts hashes;
  double subset_bits = 0;
  /// The subset bits after the signatures of `SearchRequest::overuse`.
  std::optional<double> overuse_bits{};
  PrimitiveCounts calls{};
  /// The least of every bound, as `estimate` gives it: after the planned signatures, then for each overuse condition.
  double security_bits = 0;
  std::vector<double> overuse_security_bits{};

  /// One of its costs. A mean over counters is rounded up to a whole number.
  [[nodiscard]] double whole_cost(const SetCost& cost) const;
};

/// The best of all SPHINCS+ sets that a spec can name: smallest signature first, then cheapest to sign, then to verify.
/// A front is in the order of its first cost. Each set has the least z that is secure. Of sets that differ only in
/// their WOTS+C sum, only the best is listed, unless several lie on a front.
[[nodiscard]] std::vector<FoundSet> search_parameters(const SearchRequest& request);

}  // namespace forsmith
