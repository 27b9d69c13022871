#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "schemes/scheme.hpp"

namespace forsmith {

enum class KeyKind : std::uint8_t { secret_key, public_key };
enum class KeyFormat : std::uint8_t { raw, hex, pem, der };

[[nodiscard]] std::vector<std::string> key_format_names();
[[nodiscard]] KeyFormat parse_key_format(std::string_view name);
/// Throws InputError for PEM or DER, unless the scheme is one of the 12 sets of FIPS 205.
void require_key_format(const Scheme& scheme, KeyFormat format);

/// A key saved in any `KeyFormat`. Throws InputError unless it fits the scheme. No error shows the file's content.
[[nodiscard]] Bytes read_key(const Scheme& scheme, KeyKind kind, const std::filesystem::path& path);

/// What `read_key` reads.
[[nodiscard]] Bytes encode_key(const Scheme& scheme, KeyKind kind, ByteView key, KeyFormat format);

/// A signature saved raw or as hex, of whatever length.
[[nodiscard]] Bytes read_signature(const std::filesystem::path& path);

}  // namespace forsmith
