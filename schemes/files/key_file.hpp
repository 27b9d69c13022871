#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schemes/prehash.hpp"
#include "schemes/scheme.hpp"

namespace forsmith {

enum class KeyKind : std::uint8_t { secret_key, public_key };
enum class KeyFormat : std::uint8_t { raw, hex, pem, der };

[[nodiscard]] std::vector<std::string> key_format_names();
[[nodiscard]] KeyFormat parse_key_format(std::string_view name);
/// Throws InputError for PEM or DER, unless the scheme is one of the 12 sets of FIPS 205.
void require_key_format(const Scheme& scheme, KeyFormat format);

/// A key saved in any form that docs/inputs.md lists. Throws InputError unless it fits the scheme. No error shows the
/// file's content.
[[nodiscard]] Bytes read_key(const Scheme& scheme, KeyKind kind, const std::filesystem::path& path);

/// A key, and what its file says about it.
struct OpenedKey {
  std::unique_ptr<Scheme> scheme;
  Bytes key;
  /// Given if the key's identifier is one of HashSLH-DSA's.
  std::optional<Prehash> prehash{};
  /// The DER of the certificate that held the key, if one did.
  Bytes certificate{};
};

/// Like `read_key`, and makes the scheme too. Without a `spec`, the file must name the scheme.
[[nodiscard]] OpenedKey open_key(const std::optional<std::string>& spec, KeyKind kind,
                                 const std::filesystem::path& path, Backend backend = Backend::fastest);

/// What `read_key` reads.
[[nodiscard]] Bytes encode_key(const Scheme& scheme, KeyKind kind, ByteView key, KeyFormat format);

/// A signature saved raw, as hex or as base64, of whatever length.
[[nodiscard]] Bytes read_signature(const std::filesystem::path& path);

}  // namespace forsmith
