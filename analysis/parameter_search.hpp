#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "analysis/cost/hash_counts.hpp"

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
  /// The named set whose hash family the results take.
  std::string base = "slh-dsa-sha2-128s";
  double max_signature_bytes = unlimited;
  double max_sign_hashes = unlimited;
  double max_cached_sign_hashes = unlimited;
  double max_verify_hashes = unlimited;
  std::size_t top = 10;
  /// Keep only sets that no other beats in both size and signing cost.
  bool pareto = false;
};

struct FoundSet {
  sphincs_plus::Parameters set;
  HashCounts hashes;
  double subset_bits = 0;
  std::optional<double> overuse_bits{};
};

/// The best of all SPHINCS+ sets that a spec can name: smallest signature first, then cheapest to sign, then to verify.
[[nodiscard]] std::vector<FoundSet> search_parameters(const SearchRequest& request);

}  // namespace forsmith
