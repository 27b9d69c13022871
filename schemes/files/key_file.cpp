#include "schemes/files/key_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "schemes/catalogue.hpp"
#include "schemes/files/key_container.hpp"
#include "schemes/files/libcrypto.hpp"
#include "schemes/files/saved_bytes.hpp"
#include "schemes/spec.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr std::size_t longest_key_file = std::size_t{1} << 20U;
constexpr std::size_t longest_signature_file = std::size_t{64} << 20U;

std::string_view key_noun(KeyKind kind) { return kind == KeyKind::secret_key ? "secret key" : "public key"; }

std::size_t key_size(const Scheme& scheme, KeyKind kind) {
  return kind == KeyKind::secret_key ? scheme.sizes().secret_key : scheme.sizes().public_key;
}

/// `size` is that of the bare key, if the scheme is known.
KeyContainer decode_key(KeyKind kind, Bytes content, std::optional<std::size_t> size) {
  const auto bare_or_der = [&](Bytes bytes) {
    std::optional<KeyContainer> container = bytes.size() == size ? std::nullopt : read_der_key(bytes);
    return container ? std::move(*container) : KeyContainer{kind, "", std::move(bytes)};
  };
  const std::string text = decode_text(content);
  if (const auto digits = saved_hex_digits(text)) {
    if (digits->size() % 2 != 0) throw InputError("its hex has an odd number of digits");
    return bare_or_der(from_hex(*digits));
  }
  // The base64 of a public key may be as long as a raw secret key. Random bytes that long are never base64.
  constexpr std::size_t shortest_unmistakable = 24;
  const std::optional<Bytes> base64 = saved_base64(text);
  if (base64 && (base64->size() == size || base64->size() >= shortest_unmistakable)) return bare_or_der(*base64);
  if (content.size() == size) return {kind, "", std::move(content)};
  if (text.find(pem_opening) != std::string::npos) return read_pem_key(text, kind);
  if (auto container = read_json_web_key(text, kind)) return std::move(*container);
  if (std::ranges::all_of(text, [](char byte) { return byte == '\n' || (' ' <= byte && byte <= '~'); })) {
    if (trimmed(text).starts_with('{')) throw InputError("it starts like JSON, but is malformed or has no 'kty'");
    throw InputError("it is text, but neither hex nor PEM, nor a key in base64 or a JSON Web Key");
  }
  return bare_or_der(std::move(content));
}

/// Bouncy Castle 1.79 puts the secret key in a second OCTET STRING. So does oqs-provider, with the public key after it.
void unwrap_nested_key(const Scheme& scheme, KeyContainer& container) {
  const std::size_t size = scheme.sizes().secret_key;
  if (container.key.size() == size) return;
  if (const auto inner = parse_der(container.key, d2i_ASN1_OCTET_STRING, ASN1_OCTET_STRING_free)) {
    container.key = to_bytes(string_bytes(inner.get()));
  }
  if (container.key.size() == size + scheme.sizes().public_key) {
    container.public_part = to_bytes(ByteView(container.key).subspan(size));
    container.key.resize(size);
  }
}

Bytes key_from_container(const Scheme& scheme, KeyKind kind, KeyContainer container) {
  if (container.kind != kind) {
    throw InputError(fmt::format("it holds a {}, not a {}", key_noun(container.kind), key_noun(kind)));
  }
  if (!container.set_name.empty()) {
    // A reduced build of a standard set may well keep that set's identifier.
    if (container.set_name != SchemeSpec(scheme.name()).name()) {
      throw InputError(fmt::format("it holds a key for {}, not for {}", container.set_name, scheme.name()));
    }
    if (kind == KeyKind::secret_key) unwrap_nested_key(scheme, container);
  }
  require_size(container.key, key_size(scheme, kind), key_noun(kind), scheme.name());
  if (!as_text(container.key).ends_with(as_text(container.public_part))) {
    throw InputError("its public key does not belong to its secret key");
  }
  return std::move(container.key);
}

std::unique_ptr<Scheme> scheme_named_by(const KeyContainer& container, Backend backend) {
  if (container.key.empty()) throw InputError("it holds no key");
  if (container.set_name.empty()) throw InputError("it does not name its scheme, so `scheme` is required");
  if (!is_identified_set(container.set_name)) {
    throw InputError(fmt::format("it holds a key for {}, not for SLH-DSA or SPHINCS+ 3.1", container.set_name));
  }
  return make_scheme(container.set_name, backend);
}

/// Calls `use` on the file's content, and adds the file's name to what it throws.
template <class Use>
auto with_key_file(const std::filesystem::path& path, const Use& use) {
  Bytes content = read_file(path, longest_key_file);
  try {
    return use(std::move(content));
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot use {}: {}", quoted_path(path), error.what()));
  }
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
  return with_key_file(path, [&](Bytes content) {
    return key_from_container(scheme, kind, decode_key(kind, std::move(content), key_size(scheme, kind)));
  });
}

OpenedKey open_key(const std::optional<std::string>& spec, KeyKind kind, const std::filesystem::path& path,
                   Backend backend) {
  std::unique_ptr<Scheme> scheme = spec ? make_scheme(*spec, backend) : nullptr;
  return with_key_file(path, [&](Bytes content) {
    const KeyContainer container =
        decode_key(kind, std::move(content), scheme ? std::optional(key_size(*scheme, kind)) : std::nullopt);
    if (!scheme) scheme = scheme_named_by(container, backend);
    Bytes key = key_from_container(*scheme, kind, container);
    return OpenedKey{std::move(scheme), std::move(key), container.prehash, container.certificate};
  });
}

Bytes encode_key(const Scheme& scheme, KeyKind kind, ByteView key, KeyFormat format) {
  if (format == KeyFormat::raw) return to_bytes(key);
  if (format == KeyFormat::hex) return to_bytes(to_hex(key) + '\n');
  require_key_format(scheme, format);
  const KeyContainer container{.kind = kind, .set_name = SchemeSpec(scheme.name()).name(), .key = to_bytes(key)};
  return format == KeyFormat::pem ? to_bytes(write_pem_key(container)) : write_der_key(container);
}

Bytes read_signature(const std::filesystem::path& path) { return saved_bytes(read_file(path, longest_signature_file)); }

}  // namespace forsmith
