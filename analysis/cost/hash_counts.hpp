#pragma once

#include <cmath>
#include <string>

#include "schemes/sphincs256/parameters.hpp"
#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith {

/// What each operation costs: in hashes, which are calls of F, H, T, PRF, PRF_msg and H_msg, or in calls of the
/// primitive under them. Signing and verifying are means over messages.
struct HashCounts {
  double keygen = 0;
  double sign = 0;
  /// For a signer that has stored the whole hypertree.
  double cached_sign = 0;
  double verify = 0;
  /// For the signature that takes longest to verify.
  double worst_verify = 0;
  /// The 99.9th percentile of signing, which exceeds the mean only if the signer searches for counters.
  double sign_p999 = 0;
};

/// In hashes, as the public search tools behind NIST SP 800-230 count them.
[[nodiscard]] HashCounts count_hashes(const sphincs_plus::Parameters& set);

/// In calls of the primitive, for a message of 32 bytes. Blocks that depend only on the key are absorbed once.
struct PrimitiveCounts : HashCounts {
  /// What a call is, in the plural, such as "SHA-256 compressions".
  std::string unit;
};
[[nodiscard]] PrimitiveCounts count_primitive_calls(const sphincs_plus::Parameters& set);

/// In hashes: a secret, a chain step and a tree node are one hash each.
[[nodiscard]] inline HashCounts count_hashes(const sphincs256::Parameters& set) {
  constexpr double chain_hashes = sphincs256::wots_chains * (sphincs256::chain_steps + 1);
  constexpr double l_tree = sphincs256::wots_chains - 1;
  const double subtree = std::ldexp(chain_hashes + l_tree + 2, static_cast<int>(set.subtree_height())) - 1;
  const double few_time = 2 + std::ldexp(3, static_cast<int>(set.a));
  const double verify_paths =
      set.k * (set.path_height() + 1) + std::exp2(set.crown_height()) + set.d * (l_tree + set.subtree_height());
  // The all-zero value leaves 64 chains all their 15 steps, and its checksum 0x3c0 leaves three more 12, 3 and 15.
  constexpr double most_chain_steps = 990;
  return {.keygen = subtree,
          .sign = few_time + set.d * subtree,
          .cached_sign = few_time,
          .verify = verify_paths + set.d * chain_hashes / 2,
          .worst_verify = verify_paths + set.d * most_chain_steps,
          .sign_p999 = few_time + set.d * subtree};
}

}  // namespace forsmith
