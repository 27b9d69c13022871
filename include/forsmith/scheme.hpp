#pragma once

// Signature schemes. Link forsmith::schemes.
//
//   make_scheme(spec)   The scheme that `NAME[:key=value,...]` describes.
//   scheme_names()      Every named set.
//   Scheme              Its `name()`, `parameters()` and `sizes()`.
//   Message             The bytes to sign: a borrowed buffer, or a reader for what does not fit in memory.
//   SignOptions         Hedging, and the `Framing`: a context or a pre-hash.

#include <utility>

#include "schemes/catalogue.hpp"
#include "schemes/scheme.hpp"
#include "types.hpp"

namespace forsmith {

struct Keys {
  SecretKey secret_key;
  PublicKey public_key;

  explicit Keys(KeyPair pair) : secret_key(std::move(pair.secret_key)), public_key(std::move(pair.public_key)) {}
};

/// Uses the operating system's random generator.
[[nodiscard]] inline Keys generate_keys(const Scheme& scheme) { return Keys(scheme.generate_random()); }
/// Throws InputError unless the seed has `scheme.sizes().seed` bytes.
[[nodiscard]] inline Keys generate_keys(const Scheme& scheme, const KeySeed& seed) {
  return Keys(scheme.generate(seed.bytes()));
}

/// Signs deterministically, unless the options ask for hedging.
[[nodiscard]] inline Signature sign(const Scheme& scheme, const SecretKey& key, const Message& message,
                                    const SignOptions& options = {}) {
  return Signature(scheme.signer(key.bytes())->sign(message, options));
}

/// A malformed signature is not valid. A key of the wrong size is an InputError.
[[nodiscard]] inline bool verify(const Scheme& scheme, const PublicKey& key, const Message& message,
                                 const Signature& signature, const Framing& framing = {}) {
  return scheme.verify(key.bytes(), message, signature.bytes(), framing);
}

}  // namespace forsmith
