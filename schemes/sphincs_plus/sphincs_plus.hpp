#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "schemes/scheme.hpp"
#include "schemes/sphincs_plus/digest.hpp"
#include "schemes/sphincs_plus/few_time_part.hpp"

namespace forsmith::sphincs_plus {

/// SLH-DSA and SPHINCS+ 3.1: a hypertree of WOTS+ keys, with the few-time part and the encoding that the set names.
class SphincsPlus : public Scheme {
 public:
  SphincsPlus(Parameters set, Backend backend) : set_(std::move(set)), layout_(set_), backend_(backend) {}

  [[nodiscard]] std::string name() const override { return set_.name(); }
  [[nodiscard]] std::vector<Parameter> parameters() const override;
  [[nodiscard]] Sizes sizes() const override;
  [[nodiscard]] std::vector<Backend> backends() const override { return suite_backends(set_); }
  [[nodiscard]] bool can_hedge() const override { return true; }
  [[nodiscard]] std::string warning() const override { return set_.few_time_part().warning(); }
  [[nodiscard]] KeyPair generate(ByteView seed) const override;
  [[nodiscard]] std::unique_ptr<Signer> signer(ByteView secret_key) const override;
  [[nodiscard]] bool verify(ByteView public_key, const Message& message, ByteView signature,  // NOLINT
                            const Framing& framing = {}) const override;

  [[nodiscard]] const Parameters& set() const { return set_; }
  [[nodiscard]] const DigestLayout& layout() const { return layout_; }
  [[nodiscard]] PublicKey read_public_key(ByteView public_key) const;
  /// A signer that hashes with `key.suite`, which may stand in for the set's own. `secret_key` has the right size.
  [[nodiscard]] std::unique_ptr<Signer> signer_over(ByteView secret_key, PublicKey key) const;
  /// The bytes that are really signed (FIPS 205, Algorithms 22 and 23).
  [[nodiscard]] Message frame(const Message& message, const Framing& framing = {}) const;

  /// `FewTimePart::sign` of the set's part.
  [[nodiscard]] virtual Anchor sign_fors(const PublicKey& key, ByteView sk_seed, const Message& framed,
                                         ByteSpan signature) const;
  /// `FewTimePart::open` of the set's part.
  [[nodiscard]] virtual Anchor open_fors(const PublicKey& key, const Message& framed, ByteView signature) const;

 private:
  Parameters set_;
  DigestLayout layout_;
  Backend backend_;
};

/// Null if the spec names no SPHINCS+ set.
[[nodiscard]] std::unique_ptr<Scheme> make(const SchemeSpec& spec, Backend backend);

}  // namespace forsmith::sphincs_plus
