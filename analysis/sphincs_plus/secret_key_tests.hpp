#pragma once

#include <functional>
#include <span>

#include "analysis/audit/finding.hpp"

namespace forsmith {

/// A signer that takes its secret key from the caller, as a library does, and the key that it is signing with.
struct KeyedSigner {
  Bytes secret_key;
  /// It throws EnvironmentError if it refuses the key.
  std::function<Bytes(ByteView secret_key, ByteView message)> sign;
};

/// What the tests that need the secret key came to.
struct SecretKeyTests {
  std::vector<Finding> findings{};
  /// Every FORS secret compared is the one that the specification derives from its whole address.
  bool has_standard_secrets = false;
  /// What could not be tested, in sentences.
  std::vector<std::string> limits{};
};

/// Compares the secrets in valid signatures with those that the key should give. Then it signs one of their messages
/// once more, under a key with other secrets, and compares R. Only SPHINCS+ has these tests.
[[nodiscard]] SecretKeyTests test_with_secret_key(const Scheme& scheme, const KeyedSigner& key,
                                                  std::span<const IssuedSignature> valid);

}  // namespace forsmith
