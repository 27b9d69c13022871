#pragma once

#include <cmath>

#include "schemes/sphincs256/parameters.hpp"
#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith {

/// Calls of F, H, T, PRF, PRF_msg and H_msg, each counted as one. Verifying is the mean over messages.
struct HashCounts {
  double keygen = 0;
  double sign = 0;
  /// For a signer that has stored the whole hypertree.
  double cached_sign = 0;
  double verify = 0;
};

/// As the public search tools behind NIST SP 800-230 count them.
[[nodiscard]] inline HashCounts count_hashes(const sphincs_plus::Parameters& set) {
  const double chain_hashes = static_cast<double>(set.chains()) * set.w;
  const double subtree = std::ldexp(chain_hashes + 2, static_cast<int>(set.subtree_height())) - 1;
  const double few_time = 3 + set.fors_trees() * (std::ldexp(3, static_cast<int>(set.a)) - 1);
  return {.keygen = subtree,
          .sign = few_time + set.d * subtree,
          .cached_sign = few_time,
          .verify = 2 + set.fors_trees() * (set.a + 1) + set.d * (chain_hashes / 2 + 1 + set.subtree_height())};
}

/// The same way: a secret, a chain step and a tree node are one hash each.
[[nodiscard]] inline HashCounts count_hashes(const sphincs256::Parameters& set) {
  constexpr double chain_hashes = sphincs256::wots_chains * (sphincs256::chain_steps + 1);
  constexpr double l_tree = sphincs256::wots_chains - 1;
  const double subtree = std::ldexp(chain_hashes + l_tree + 2, static_cast<int>(set.subtree_height())) - 1;
  const double few_time = 2 + std::ldexp(3, static_cast<int>(set.a));
  return {.keygen = subtree,
          .sign = few_time + set.d * subtree,
          .cached_sign = few_time,
          .verify = set.k * (set.path_height() + 1) + std::exp2(set.crown_height()) +
                    set.d * (chain_hashes / 2 + l_tree + set.subtree_height())};
}

}  // namespace forsmith
