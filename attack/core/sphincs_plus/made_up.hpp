#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "schemes/sphincs_plus/hash_suite.hpp"

// The verifier derives some root from any bytes at all. So a forger can make up everything below a WOTS+ key, and vary
// the *last node*, the top of the last path, to get a new value for that key to sign at one or two hashes a try.

namespace forsmith {

/// The root of a tree, one of whose two children is fixed.
class MadeUpRoot {
 public:
  MadeUpRoot(const sphincs_plus::HashSuite& suite, const sphincs_plus::Address& address, Bytes child,
             bool child_is_right);

  /// Writes, packed, the root that each last node gives as the other child.
  void roots(Rows last_nodes, std::size_t count, std::uint8_t* out);

 private:
  const sphincs_plus::HashSuite* suite_;
  std::vector<sphincs_plus::Address> addresses_;
  Bytes child_;
  bool child_is_right_;
  Bytes children_;
};

/// A FORS signature that is all zeros but for its last node, in the k-th tree.
class MadeUpFors {
 public:
  /// `leaves` are those that R and the message select. `position` is the one in the FORS addresses.
  MadeUpFors(const sphincs_plus::HashSuite& suite, std::span<const std::uint32_t> leaves,
             const sphincs_plus::Position& position = {});

  /// The public key that each last node gives. Valid until the next call.
  [[nodiscard]] Rows public_keys(Rows last_nodes, std::size_t count);

 private:
  const sphincs_plus::HashSuite* suite_;
  sphincs_plus::Position position_;
  Bytes other_roots_;
  MadeUpRoot last_root_;
  Bytes nodes_;
};

}  // namespace forsmith
