#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "schemes/files/key_file.hpp"
#include "schemes/prehash.hpp"
#include "support/bytes.hpp"

namespace forsmith {

/// A key that was saved with the name of its algorithm: in X.509 or PKCS #8, or as a JSON Web Key.
struct KeyContainer {
  KeyKind kind = KeyKind::public_key;
  std::string set_name;  ///< For a key of another algorithm, that algorithm's name; empty if the file names none
  Bytes key;
  /// Given if the identifier is one of HashSLH-DSA's.
  std::optional<Prehash> prehash{};
  /// The DER of the certificate that held the key, if one did.
  Bytes certificate{};
  /// The public key that was saved beside a secret one, if any.
  Bytes public_part{};
};

/// Whether `write_der_key` and `write_pem_key` can name the set.
[[nodiscard]] bool has_object_identifier(std::string_view set_name);

/// Nothing unless the bytes are exactly one key, or a certificate or request, which gives its subject's key. Throws
/// InputError for an encrypted key.
[[nodiscard]] std::optional<KeyContainer> read_der_key(ByteView der);
/// The first key of the wanted kind, or else the first key, among the blocks. Throws InputError if they hold none.
[[nodiscard]] KeyContainer read_pem_key(std::string_view text, std::optional<KeyKind> wanted = std::nullopt);
/// Nothing unless the text is a JSON object with `kty`, or a set of one such. Throws InputError if it is a key of
/// another type.
[[nodiscard]] std::optional<KeyContainer> read_json_web_key(std::string_view text, KeyKind wanted);

[[nodiscard]] Bytes write_der_key(const KeyContainer& container);
[[nodiscard]] std::string write_pem_key(const KeyContainer& container);

}  // namespace forsmith
