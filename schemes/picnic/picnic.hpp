#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "schemes/picnic/proof_system.hpp"
#include "schemes/scheme.hpp"
#include "schemes/spec.hpp"

namespace forsmith::picnic {

/// Picnic 3.0's ZKB++ sets, the same over the lightweight circuits, and PICNIC+WOTS.
class Picnic final : public Scheme {
 public:
  Picnic(Parameters set, Backend backend) : system_(std::move(set), backend) {}

  [[nodiscard]] const ProofSystem& system() const { return system_; }
  [[nodiscard]] const Parameters& set() const { return system_.set(); }

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] std::vector<Parameter> parameters() const override;
  [[nodiscard]] Sizes sizes() const override;
  [[nodiscard]] std::vector<Backend> backends() const override { return ProofSystem::backends(); }
  [[nodiscard]] std::string warning() const override;

  /// The seed is the cipher's key, then its plaintext. Their spare bits are cleared.
  [[nodiscard]] KeyPair generate(ByteView seed) const override;
  [[nodiscard]] std::unique_ptr<Signer> signer(ByteView secret_key) const override;
  [[nodiscard]] bool verify(ByteView public_key, const Message& message, ByteView signature,  // NOLINT
                            const Framing& framing = {}) const override;

  /// Throws InputError unless it is a public key of this set.
  [[nodiscard]] PublicKey read_public_key(ByteView public_key) const;

 private:
  /// Checks a key's length, id and spare bits, and returns its blocks.
  [[nodiscard]] std::vector<Bytes> read_blocks(ByteView key, std::size_t size, std::string_view what) const;

  ProofSystem system_;
  std::string name_ = set().name();
};

/// Null for a name of another family.
[[nodiscard]] std::unique_ptr<Scheme> make(const SchemeSpec& spec, Backend backend);

}  // namespace forsmith::picnic
