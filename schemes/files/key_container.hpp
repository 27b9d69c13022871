#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "schemes/files/key_file.hpp"
#include "support/bytes.hpp"

namespace forsmith {

/// An SLH-DSA key as X.509 wraps it: a SubjectPublicKeyInfo or a PKCS #8 PrivateKeyInfo.
struct KeyContainer {
  KeyKind kind = KeyKind::public_key;
  std::string set_name;  ///< For a key of another algorithm, that algorithm's name
  Bytes key;
};

[[nodiscard]] bool has_object_identifier(std::string_view set_name);

/// Nothing unless the bytes are exactly one such structure, or a certificate, which gives its subject's key.
[[nodiscard]] std::optional<KeyContainer> read_der_key(ByteView der);
/// The first block of the text. Throws InputError if that is no unencrypted key.
[[nodiscard]] KeyContainer read_pem_key(std::string_view text);

[[nodiscard]] Bytes write_der_key(const KeyContainer& container);
[[nodiscard]] std::string write_pem_key(const KeyContainer& container);

}  // namespace forsmith
