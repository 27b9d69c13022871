#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/capture/issued.hpp"
#include "schemes/files/algorithm.hpp"
#include "support/errors.hpp"

namespace forsmith {

/// The longest certificate, revocation list, request or detached signature, and the longest file from a pipe that is no
/// capture.
constexpr std::size_t longest_container = std::size_t{64} << 20U;

enum class ItemKind : std::uint8_t { detached, record, known_answer, certificate, revocation_list, request, cms };

/// Such as "certificate request".
[[nodiscard]] std::string_view kind_name(ItemKind kind);

/// Whom an item names as its signer. Each field may be empty.
struct SignerName {
  Bytes key{};
  Bytes key_identifier{};
  /// A distinguished name, in DER.
  Bytes subject{};
  /// The DER of the issuer's name and the serial number of the signer's certificate.
  Bytes issuer_and_serial{};
  /// The name as people read it.
  std::string text{};
};

/// What a CMS signer signs in place of the content.
struct SignedAttributes {
  Bytes der{};
  Bytes content_digest{};
  /// Nothing if FIPS 205 does not allow the function.
  std::optional<Prehash> function{};
  std::string function_name{};
};

/// One signature as a file holds it, before it is checked against any key.
struct SignedItem {
  ItemKind kind = ItemKind::detached;
  Bytes signature{};
  /// What was signed, as one of these three; or none, if a detached signature's file was not found.
  std::optional<Message> content{};
  std::filesystem::path content_file{};
  std::optional<Bytes> content_digest{};

  Bytes context{};
  std::optional<Algorithm> algorithm{};
  std::optional<SignedAttributes> attributes{};
  SignerName signer{};
  /// Why it is not valid even if its signature verifies.
  std::string defect{};
  /// A certificate or revocation list that a CMS signer sent along.
  bool is_enclosed = false;
  /// For a certificate, the key that it certifies.
  Bytes subject_key{};

  [[nodiscard]] bool has_content() const { return content || content_digest || !content_file.empty(); }
};

/// A file, or a part of one, that is to be skipped. Any other InputError makes an item invalid.
class NotASignature : public InputError {
 public:
  using InputError::InputError;
};

/// A file, or a part of one, that is skipped because it is too long or nested too deeply. It may well hold a signature.
class BeyondLimit : public NotASignature {
 public:
  using NotASignature::NotASignature;
};

/// Throws InputError unless the path leads to a regular file. Opening a named pipe would wait for a writer.
void require_regular_file(const std::filesystem::path& path);

/// A message that owns its bytes.
[[nodiscard]] Message owned_message(Bytes bytes);

}  // namespace forsmith
