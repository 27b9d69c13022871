#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "schemes/scheme.hpp"
#include "schemes/sphincs_plus/digest.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith::sphincs_plus {

/// PK.seed, as the hash functions that it keys, and PK.root.
struct PublicKey {
  std::unique_ptr<HashSuite> suite;
  Bytes root;

  /// H_msg of one framed message.
  [[nodiscard]] Bytes digest(ByteView r, const Message& framed, std::size_t bytes) const;
};

/// Where the two halves of a signature meet: the FORS public key, and the WOTS+ key that signs it.
struct Anchor {
  Position instance;
  Bytes fors_key;

  bool operator==(const Anchor&) const = default;
};

/// SLH-DSA and SPHINCS+ 3.1. A derived class may replace the few-time half.
class SphincsPlus : public Scheme {
 public:
  SphincsPlus(Parameters set, Backend backend) : set_(std::move(set)), layout_(set_), backend_(backend) {}

  [[nodiscard]] std::string name() const override { return set_.name(); }
  [[nodiscard]] std::vector<Parameter> parameters() const override;
  [[nodiscard]] Sizes sizes() const override;
  [[nodiscard]] std::vector<Backend> backends() const override { return suite_backends(set_); }
  [[nodiscard]] bool can_hedge() const override { return true; }
  [[nodiscard]] KeyPair generate(ByteView seed) const override;
  [[nodiscard]] std::unique_ptr<Signer> signer(ByteView secret_key) const override;
  [[nodiscard]] bool verify(ByteView public_key, const Message& message, ByteView signature,  // NOLINT
                            const Framing& framing = {}) const override;

  [[nodiscard]] const Parameters& set() const { return set_; }
  [[nodiscard]] const DigestLayout& layout() const { return layout_; }
  [[nodiscard]] PublicKey read_public_key(ByteView public_key) const;
  /// The bytes that are really signed (FIPS 205, Algorithms 22 and 23).
  [[nodiscard]] Message frame(const Message& message, const Framing& framing = {}) const;

  /// Writes the FORS signature after R, which `signature` starts with.
  [[nodiscard]] virtual Anchor sign_fors(const PublicKey& key, ByteView sk_seed, const Message& framed,
                                         ByteSpan signature) const;
  /// What the verifier makes of R and the FORS signature, which `signature` starts with.
  [[nodiscard]] virtual Anchor open_fors(const PublicKey& key, const Message& framed, ByteView signature) const;

 private:
  Parameters set_;
  DigestLayout layout_;
  Backend backend_;
};

/// Null if the spec names no SPHINCS+ set.
[[nodiscard]] std::unique_ptr<Scheme> make(const SchemeSpec& spec, Backend backend);

}  // namespace forsmith::sphincs_plus
