#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "schemes/scheme.hpp"
#include "schemes/sphincs256/digest.hpp"
#include "schemes/sphincs256/suite.hpp"
#include "support/little_endian.hpp"

namespace forsmith::sphincs256 {

/// SPHINCS-256 and SPHINCS-Simpira, which differ only in F and H. The bytes are those of the designers' code.
class Sphincs256 final : public Scheme {
 public:
  Sphincs256(const Parameters& set, Backend backend) : set_(set), primitives_(set.family, backend) {}

  [[nodiscard]] std::string name() const override { return set_.name(); }
  [[nodiscard]] std::vector<Parameter> parameters() const override;
  [[nodiscard]] Sizes sizes() const override;
  [[nodiscard]] std::vector<Backend> backends() const override { return family_backends(set_.family); }
  [[nodiscard]] KeyPair generate(ByteView seed) const override;
  [[nodiscard]] std::unique_ptr<Signer> signer(ByteView secret_key) const override;
  [[nodiscard]] bool verify(ByteView public_key, const Message& message, ByteView signature,  // NOLINT
                            const Framing& framing = {}) const override;

  [[nodiscard]] const Parameters& set() const { return set_; }
  [[nodiscard]] LeafDigest leaf_digest(ByteView public_key) const;

 private:
  Parameters set_;
  Primitives primitives_;
};

/// The HORST instance that a signature, or its first `prefix_bytes`, states. A valid one is below 2^h.
[[nodiscard]] inline std::uint64_t stated_instance(const std::uint8_t* signature) {
  return load_little_endian(signature + node_bytes, instance_bytes);
}

/// Null if the spec names neither scheme.
[[nodiscard]] std::unique_ptr<Scheme> make(const SchemeSpec& spec, Backend backend);

}  // namespace forsmith::sphincs256
