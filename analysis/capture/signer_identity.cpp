#include "analysis/capture/signer_identity.hpp"

#include <openssl/sha.h>

#include <algorithm>

#include "analysis/capture/containers.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith {
namespace {

/// Whether two random strings are one, perhaps damaged: a quarter of their bytes agree. Of two unrelated strings of 16
/// bytes, that is true less than once in a million.
bool is_same_but_damaged(ByteView left, ByteView right) {
  if (left.empty() || left.size() != right.size()) return false;
  std::size_t equal = 0;
  for (std::size_t i = 0; i < left.size(); ++i) equal += left[i] == right[i] ? 1U : 0U;
  return 4 * equal >= left.size();
}

bool is_among(const std::vector<Bytes>& known, ByteView bytes) {
  return std::ranges::any_of(known, [&](const Bytes& one) { return is_same_but_damaged(one, bytes); });
}

}  // namespace

KeyNames::KeyNames(ByteView public_key, ByteView certificate) : own_(name_in_certificate(certificate)) {
  own_.key = to_bytes(public_key);
  Bytes sha1(SHA_DIGEST_LENGTH);
  SHA1(public_key.data(), public_key.size(), sha1.data());
  identifiers_ = {own_.key_identifier, sha1};
  for (const char* function : {"sha2-256", "sha2-384", "sha2-512"}) {
    identifiers_.push_back(Prehash::parse(function).digest(public_key));
    identifiers_.back().resize(SHA_DIGEST_LENGTH);
  }
}

Attribution KeyNames::attribute(const SignerName& signer) const {
  const auto by = [](bool is_this_key) { return is_this_key ? Attribution::this_key : Attribution::another_key; };
  if (!signer.key.empty()) return by(is_same_but_damaged(own_.key, signer.key));
  if (is_among(identifiers_, signer.key_identifier)) return Attribution::this_key;
  if (!signer.key_identifier.empty() && !own_.key_identifier.empty()) return Attribution::another_key;
  // Keys that replace each other share a name, so the same name proves nothing.
  if (!signer.subject.empty() && !own_.subject.empty()) {
    return signer.subject == own_.subject ? Attribution::unknown : Attribution::another_key;
  }
  if (!signer.issuer_and_serial.empty() && !own_.issuer_and_serial.empty()) {
    return by(signer.issuer_and_serial == own_.issuer_and_serial);
  }
  return signer.key_identifier.empty() ? Attribution::unknown : Attribution::another_key;
}

RootChildren::RootChildren(const Scheme& scheme) : signature_bytes_(scheme.sizes().signature) {
  const std::string set_name(scheme.name(), 0, scheme.name().find(':'));
  if (is_identified_set(set_name) && make_scheme(set_name)->name() == scheme.name())
    node_bytes_ = scheme.sizes().public_key / 2;
}

Bytes RootChildren::last_node(ByteView signature) const {
  return signature.size() == signature_bytes_ ? to_bytes(signature.last(node_bytes_)) : Bytes();
}

void RootChildren::learn(const Bytes& node) {
  if (!is_settled() && !node.empty() && std::ranges::count(children_, node) == 0) children_.push_back(node);
}

Attribution RootChildren::attribute(const Bytes& node) const {
  if (is_among(children_, node)) return Attribution::this_key;
  // Zeros or other filler in place of the node are damage, since a hash has few equal bytes.
  const bool is_filler = !node.empty() && 4 * std::ranges::count(node, node.back()) > std::ssize(node);
  return children_.size() == 2 && !node.empty() && !is_filler ? Attribution::another_key : Attribution::unknown;
}

}  // namespace forsmith
