#pragma once

// A signature that does not verify was either changed or made by another key. These two classes tell which.

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/capture/signed_item.hpp"

namespace forsmith {

enum class Attribution : std::uint8_t { this_key, another_key, unknown };

/// The names under which certificates and CMS files refer to one key.
class KeyNames {
 public:
  /// `certificate` is the DER of the key's own, or empty.
  KeyNames(ByteView public_key, ByteView certificate);

  [[nodiscard]] Attribution attribute(const SignerName& signer) const;

 private:
  SignerName own_;
  /// The certificate's key identifier, and those that RFC 5280 and RFC 7093 derive from the key.
  std::vector<Bytes> identifiers_;
};

/// A signature of SLH-DSA or SPHINCS+ ends with the last node of the top tree's authentication path, which is one of
/// the root's two children. Once valid signatures have shown both, the last n bytes of any other tell whose it is.
class RootChildren {
 public:
  /// Learns nothing unless the scheme is an unchanged set of FIPS 205 or of SPHINCS+ 3.1.
  explicit RootChildren(const Scheme& scheme);

  /// The last n bytes, or nothing if the signature has the wrong length.
  [[nodiscard]] Bytes last_node(ByteView signature) const;
  /// Takes the last node of a valid signature.
  void learn(const Bytes& node);
  /// Whether no further signature can change what `attribute` says.
  [[nodiscard]] bool is_settled() const { return node_bytes_ == 0 || children_.size() == 2; }
  [[nodiscard]] Attribution attribute(const Bytes& node) const;

 private:
  std::size_t signature_bytes_;
  std::size_t node_bytes_ = 0;
  std::vector<Bytes> children_;
};

}  // namespace forsmith
