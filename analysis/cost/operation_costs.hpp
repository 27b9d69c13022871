#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/cost/hash_counts.hpp"
#include "schemes/hashes/hash_function.hpp"

// The costs of a SPHINCS+ set's operations, in pieces that a search over many sets can compute once and combine. One
// formula serves both hashes and calls of the primitive; only the price of each function differs.

namespace forsmith {

/// What each function of FIPS 205, section 4.1, costs for one hash family, variant and n.
class HashPrices {
 public:
  /// Every function costs 1.
  HashPrices() = default;
  /// A function costs the calls of the primitive that it makes.
  explicit HashPrices(const sphincs_plus::Parameters& set);

  /// F, H or T of so many nodes, with any mask.
  [[nodiscard]] double hash(unsigned nodes) const;
  /// PRF, which is also the price of F without its mask.
  [[nodiscard]] double prf() const;
  [[nodiscard]] double prf_msg() const;
  [[nodiscard]] double h_msg(std::size_t digest_bytes, bool has_counter) const;
  /// What is counted, in the plural.
  [[nodiscard]] std::string unit() const;

 private:
  [[nodiscard]] double tweaked(std::size_t input_bytes, bool is_masked) const;

  bool counts_calls_ = false;
  sphincs_plus::Family family_{};
  bool is_robust_ = false;
  std::size_t n_ = 0;
  std::size_t message_bytes_ = 0;
  /// For F and PRF, and for all else. They differ only in SHA2 from n = 24 on.
  HashFunction narrow_;
  HashFunction wide_;
};

/// The message's digest and FORS.
struct FewTimeCosts {
  /// All of signing but the digests.
  double sign = 0;
  double verify = 0;
  /// Of one digest, and how many the signer computes on average.
  double digest = 0;
  double tries = 1;
};
[[nodiscard]] FewTimeCosts few_time_costs(const sphincs_plus::Parameters& set, const HashPrices& prices);

/// One WOTS+ key, for one n, w and sum.
struct OneTimeCosts {
  /// Of the public key.
  double keygen = 0;
  double verify = 0;
  double worst_verify = 0;
  /// Of one counter, and how many the signer tries on average: none with a checksum.
  double counter = 0;
  double tries = 0;
  /// Of a node of the tree above the key.
  double parent = 0;
};
/// `tries` is `ConstantSum::tries_by_sum` at the set's sum, and is ignored for a set without one.
[[nodiscard]] OneTimeCosts one_time_costs(const sphincs_plus::Parameters& set, double tries, const HashPrices& prices);

/// Leaves `sign_p999` at the mean, a lower bound. It takes far longer to compute than all the rest.
[[nodiscard]] HashCounts combine_costs(const FewTimeCosts& few_time, const OneTimeCosts& one_time, unsigned layers,
                                       unsigned subtree_height);

/// How far the 99.9th percentile of signing lies above its mean.
[[nodiscard]] double signing_excess_p999(const FewTimeCosts& few_time, const OneTimeCosts& one_time, unsigned layers);

}  // namespace forsmith
