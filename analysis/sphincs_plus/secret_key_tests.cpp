#include "analysis/sphincs_plus/secret_key_tests.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/audit/anatomy.hpp"
#include "analysis/family.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "support/errors.hpp"

namespace forsmith {
namespace {

/// The first FORS secret of one signature, and the address that it should come from.
class RevealedSecret {
 public:
  RevealedSecret(const sphincs_plus::SphincsPlus& scheme, const sphincs_plus::PublicKey& key,
                 const IssuedSignature& issued)
      : key_(&key), value_(ByteView(issued.signature).subspan(scheme.set().randomizer_bytes(), scheme.set().n)) {
    const Bytes digest = key.digest(ByteView(issued.signature).first(scheme.set().randomizer_bytes()),
                                    scheme.frame(issued.message, issued.framing), scheme.layout().bytes());
    instance_ = scheme.layout().instance(digest.data());
    leaf_ = scheme.layout().leaf(digest.data(), 0);
  }

  /// Whether the PRF gives it when the address keeps only so many low bits of the tree index and of the key pair.
  [[nodiscard]] bool derives_with(ByteView sk_seed, unsigned tree_bits, unsigned key_pair_bits) const {
    const sphincs_plus::Position used{instance_.tree & low_mask(tree_bits),
                                      static_cast<std::uint32_t>(instance_.leaf & low_mask(key_pair_bits))};
    const sphincs_plus::Address address(sphincs_plus::Address::Type::fors_prf, used, 0, leaf_);
    Bytes secret(value_.size());
    key_->suite->prf({&address, 1}, sk_seed, secret.data());
    return same_bytes(secret, value_);
  }

 private:
  const sphincs_plus::PublicKey* key_;
  ByteView value_;
  sphincs_plus::Position instance_;
  std::uint32_t leaf_ = 0;
};

void compare_fors_secrets(const sphincs_plus::SphincsPlus& scheme, ByteView secret_key,
                          std::span<const IssuedSignature> valid, SecretKeyTests& result) {
  const sphincs_plus::Parameters& set = scheme.set();
  const sphincs_plus::PublicKey key = scheme.read_public_key(secret_key.last(scheme.sizes().public_key));
  std::vector<RevealedSecret> secrets;
  for (const IssuedSignature& issued : valid) secrets.emplace_back(scheme, key, issued);
  const auto all_derive_with = [&](unsigned tree_bits, unsigned key_pair_bits) {
    return std::ranges::all_of(secrets, [&](const RevealedSecret& secret) {
      return secret.derives_with(secret_key.first(set.n), tree_bits, key_pair_bits);
    });
  };
  const unsigned whole_key_pair = set.subtree_height();
  const unsigned whole_tree = set.h - whole_key_pair;
  result.has_standard_secrets = all_derive_with(whole_tree, whole_key_pair);
  if (result.has_standard_secrets) return;

  for (unsigned tree_bits = 0; tree_bits <= whole_tree; ++tree_bits) {
    for (unsigned key_pair_bits = 0; key_pair_bits <= whole_key_pair; ++key_pair_bits) {
      if (!all_derive_with(tree_bits, key_pair_bits)) continue;
      const std::string kept =
          fmt::format("its PRF address keeps {} of the {} bits of the tree index, and {} of the {} of the key pair",
                      tree_bits, whole_tree, key_pair_bits, whole_key_pair);
      result.findings.push_back(
          {.kind = FindingKind::shared_secrets,
           .summary = fmt::format("shared secrets: 2^{} instances have each FORS secret, as {}",
                                  set.h - tree_bits - key_pair_bits, kept),
           .count = valid.size(),
           .evidence = {{{valid.front().origin}, "its first FORS secret is what the secret key gives if " + kept}}});
      return;
    }
  }
  result.limits.emplace_back("the FORS secrets are not the ones that the specification derives from the secret key");
}

void compare_r_across_keys(const sphincs_plus::SphincsPlus& scheme, const KeyedSigner& key,
                           const IssuedSignature& issued, SecretKeyTests& result) {
  // SK.seed changes as well as SK.prf, since an R that is keyed with either is secret.
  const std::size_t n = scheme.set().n;
  const ByteView public_key = ByteView(key.secret_key).last(scheme.sizes().public_key);
  Bytes other;
  try {
    other = key.sign(concatenate({random_bytes(2 * n), public_key}), issued.message.bytes());
  } catch (const EnvironmentError&) {
    result.limits.emplace_back("the signer refuses a key with other secrets, so R was not compared across keys");
  }
  if (!as_text(other).starts_with(as_text(issued.signature).substr(0, n))) return;
  // Whoever has the signer's code can compute R, though our attack cannot, so the price names no attack.
  result.findings.push_back({.kind = FindingKind::public_r,
                             .summary = "public R: it does not depend on the secret key",
                             .count = 1,
                             .evidence = {{{issued.origin}, "a key that differs only in its secrets gives the same R"}},
                             .bits = make_anatomy(scheme, public_key)->price_known_r().value_or(PricedAttack()).bits});
}

}  // namespace

SecretKeyTests test_with_secret_key(const Scheme& scheme, const KeyedSigner& key,
                                    std::span<const IssuedSignature> valid) {
  const auto* const sphincs = exactly<sphincs_plus::SphincsPlus>(scheme);
  if (sphincs == nullptr) return {.limits = {"the tests that use the secret key exist only for SPHINCS+"}};
  SecretKeyTests result;
  if (valid.empty()) return result;
  // Another few-time part has its own way to derive secrets.
  if (sphincs->set().mitigation == sphincs_plus::FewTimeKind{})
    compare_fors_secrets(*sphincs, key.secret_key, valid, result);
  compare_r_across_keys(*sphincs, key, valid.front(), result);
  return result;
}

}  // namespace forsmith
