#pragma once

// The ways in which people and programs write bytes as text.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/bytes.hpp"

namespace forsmith {

/// The digits of hex as people save it: wrapped, quoted, or split as `ab:cd` or `{0xab, 0xcd}`. Nothing for other text.
[[nodiscard]] std::optional<std::string> saved_hex_digits(std::string_view text);
/// Base64 in either alphabet, perhaps wrapped or quoted. Nothing for other text.
[[nodiscard]] std::optional<Bytes> saved_base64(std::string_view text);
/// The content of a file, decoded if it is hex or base64.
[[nodiscard]] Bytes saved_bytes(Bytes content);

/// Whether decoded text has no control character but tabs and line feeds.
[[nodiscard]] bool is_plain_text(std::string_view text);

constexpr std::string_view pem_opening = "-----BEGIN ";
constexpr std::string_view pem_closing = "-----END ";

struct PemBlock {
  /// With a space for each colon.
  std::string label;
  Bytes content;
  /// It has the header of OpenSSL's older way to encrypt a key.
  bool is_encrypted = false;
};

/// The blocks of a text, up to the first damaged one. Throws InputError if that is the first.
[[nodiscard]] std::vector<PemBlock> read_pem_blocks(std::string_view text);

}  // namespace forsmith
