#include "schemes/files/key_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "schemes/catalogue.hpp"
#include "schemes/files/key_container.hpp"
#include "schemes/spec.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr std::size_t longest_key_file = std::size_t{1} << 20U;
constexpr std::size_t longest_signature_file = std::size_t{64} << 20U;

std::string_view key_noun(KeyKind kind) { return kind == KeyKind::secret_key ? "secret key" : "public key"; }

/// The digits of hex as people save it: wrapped, quoted, or split as `ab:cd` or `{0xab, 0xcd}`. Nothing for other text.
std::optional<std::string> saved_hex_digits(std::string_view text) {
  constexpr std::string_view separators = " \t\n:,;-\"'{}[]";
  std::string digits;
  for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
    std::string_view group = text.substr(start, text.find_first_of(separators, start) - start);
    start += group.size();
    if (group.starts_with("0x") || group.starts_with("0X")) {
      group.remove_prefix(2);
      if (group.size() == 1) digits += '0';
    }
    if (group.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) return std::nullopt;
    digits += group;
  }
  return digits;
}

Bytes key_from_container(const Scheme& scheme, KeyKind kind, KeyContainer container) {
  if (container.kind != kind) {
    throw InputError(fmt::format("it holds a {}, not a {}", key_noun(container.kind), key_noun(kind)));
  }
  // A reduced build of a standard set may well keep that set's identifier.
  if (container.set_name != SchemeSpec(scheme.name()).name()) {
    throw InputError(fmt::format("it holds a key for {}, not for {}", container.set_name, scheme.name()));
  }
  return std::move(container.key);
}

Bytes decode_key(const Scheme& scheme, KeyKind kind, Bytes content, std::size_t size) {
  const std::string text = decode_text(content);
  if (const auto digits = saved_hex_digits(text)) {
    if (digits->size() % 2 != 0) throw InputError("its hex has an odd number of digits");
    return from_hex(*digits);
  }
  if (content.size() == size) return content;
  if (text.find("-----BEGIN ") != std::string::npos) return key_from_container(scheme, kind, read_pem_key(text));
  if (auto container = read_der_key(content)) return key_from_container(scheme, kind, std::move(*container));
  if (std::ranges::all_of(text, [](char byte) { return byte == '\n' || (' ' <= byte && byte <= '~'); })) {
    throw InputError("it is text, but neither hex nor PEM");
  }
  return content;
}

}  // namespace

std::vector<std::string> key_format_names() { return {"raw", "hex", "pem", "der"}; }

KeyFormat parse_key_format(std::string_view name) {
  const std::vector<std::string> names = key_format_names();
  const auto found = std::ranges::find(names, lower_case(name));
  if (found == names.end()) {
    throw InputError(fmt::format("unknown key format '{}'{} (the formats are {})", printable(name),
                                 did_you_mean(name, names), join(names, ", ")));
  }
  return static_cast<KeyFormat>(found - names.begin());
}

void require_key_format(const Scheme& scheme, KeyFormat format) {
  if (format == KeyFormat::raw || format == KeyFormat::hex) return;
  const std::string set_name = SchemeSpec(scheme.name()).name();
  if (!has_object_identifier(set_name) || make_scheme(set_name)->name() != scheme.name()) {
    throw InputError(fmt::format(
        "PEM and DER name only the 12 unchanged sets of FIPS 205, so write keys for {} raw or as hex", scheme.name()));
  }
}

Bytes read_key(const Scheme& scheme, KeyKind kind, const std::filesystem::path& path) {
  const std::size_t size = kind == KeyKind::secret_key ? scheme.sizes().secret_key : scheme.sizes().public_key;
  Bytes content = read_file(path, longest_key_file);
  try {
    Bytes key = decode_key(scheme, kind, std::move(content), size);
    require_size(key, size, key_noun(kind), scheme.name());
    return key;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot use {}: {}", quoted_path(path), error.what()));
  }
}

Bytes encode_key(const Scheme& scheme, KeyKind kind, ByteView key, KeyFormat format) {
  if (format == KeyFormat::raw) return to_bytes(key);
  if (format == KeyFormat::hex) return to_bytes(to_hex(key) + '\n');
  require_key_format(scheme, format);
  const KeyContainer container{.kind = kind, .set_name = SchemeSpec(scheme.name()).name(), .key = to_bytes(key)};
  return format == KeyFormat::pem ? to_bytes(write_pem_key(container)) : write_der_key(container);
}

Bytes read_signature(const std::filesystem::path& path) {
  Bytes content = read_file(path, longest_signature_file);
  const auto digits = saved_hex_digits(decode_text(content));
  return digits && digits->size() % 2 == 0 ? from_hex(*digits) : content;
}

}  // namespace forsmith
