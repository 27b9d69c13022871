#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith {

/// A patched scheme's FORS signature that is all zeros but for its last node, the top of the k-th tree's path. The
/// verifier derives some public key from any such bytes, and each new last node gives another for two hashes.
class MadeUpFors {
 public:
  /// `leaves` are those that R and the message select.
  MadeUpFors(const sphincs_plus::HashSuite& suite, std::span<const std::uint32_t> leaves);

  /// The public key that each last node gives. Valid until the next call.
  [[nodiscard]] Rows public_keys(Rows last_nodes, std::size_t count);

 private:
  const sphincs_plus::HashSuite* suite_;
  Bytes other_roots_;
  /// The child of the last root that the path leads to.
  Bytes child_;
  bool child_is_right_;
  std::vector<sphincs_plus::Address> root_addresses_;
  Bytes children_;
  Bytes nodes_;
};

}  // namespace forsmith
