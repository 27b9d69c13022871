// libcrypto before 3.5 does not know SLH-DSA, but its ASN.1 types carry the key of any algorithm.

#include "schemes/files/key_container.hpp"

#include <fmt/format.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/x509.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "schemes/files/libcrypto.hpp"
#include "schemes/files/saved_bytes.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr std::string_view encrypted_key = "it is encrypted; 'openssl pkey' decrypts it";

void check_libcrypto(bool succeeded) {
  if (!succeeded) throw EnvironmentError("libcrypto cannot encode the key");
}

KeyContainer unwrap_public_key(const X509_PUBKEY* wrapped) {
  ASN1_OBJECT* identifier = nullptr;
  X509_PUBKEY_get0_param(&identifier, nullptr, nullptr, nullptr, wrapped);
  const Algorithm algorithm = algorithm_of(identifier);
  return {KeyKind::public_key, algorithm.name, to_bytes(public_key_bytes(wrapped)), algorithm.prehash};
}

/// PKCS #8, member by member, since libcrypto 3.0 refuses the public key that version 2 (RFC 5958) adds.
std::optional<KeyContainer> unwrap_secret_key(ByteView der) {
  std::vector<Bytes> members = sequence_members(der);
  if (members.size() < 3 || !parse_der(members[0], d2i_ASN1_INTEGER, ASN1_INTEGER_free)) return std::nullopt;
  const auto identifier = parse_der(members[1], d2i_X509_ALGOR, X509_ALGOR_free);
  const auto key = parse_der(members[2], d2i_ASN1_OCTET_STRING, ASN1_OCTET_STRING_free);
  if (!identifier || !key) return std::nullopt;
  const Algorithm algorithm = algorithm_of(identifier->algorithm);
  KeyContainer container{KeyKind::secret_key, algorithm.name, to_bytes(string_bytes(key.get())), algorithm.prehash};
  // The public key is a BIT STRING under the tag [1].
  if (members.back().front() == (V_ASN1_CONTEXT_SPECIFIC | 1)) {
    members.back().front() = V_ASN1_BIT_STRING;
    container.public_part =
        to_bytes(string_bytes(parse_der(members.back(), d2i_ASN1_BIT_STRING, ASN1_BIT_STRING_free).get()));
  }
  return container;
}

/// OpenTitan's tools put raw bytes under a label such as `RAW:SPHINCS+_SHA2_128s_simple PUBLIC KEY`. Such a label
/// stands for SLH-DSA too, so it does not name the scheme.
std::optional<KeyContainer> unwrap_raw_block(const PemBlock& block) {
  if (!block.label.starts_with("RAW ") || !block.label.ends_with(" KEY")) return std::nullopt;
  return KeyContainer{block.label.ends_with("PUBLIC KEY") ? KeyKind::public_key : KeyKind::secret_key, "",
                      block.content};
}

}  // namespace

bool has_object_identifier(std::string_view set_name) { return pure_identifier(set_name).has_value(); }

std::optional<KeyContainer> read_der_key(ByteView der) {
  if (const auto key = parse_der(der, d2i_X509_PUBKEY, X509_PUBKEY_free)) return unwrap_public_key(key.get());
  if (auto key = unwrap_secret_key(der)) return key;
  if (const auto certificate = parse_der(der, d2i_X509, X509_free)) {
    KeyContainer container = unwrap_public_key(X509_get_X509_PUBKEY(certificate.get()));
    container.certificate = to_bytes(der);
    return container;
  }
  if (const auto request = parse_der(der, d2i_X509_REQ, X509_REQ_free)) {
    return unwrap_public_key(X509_REQ_get_X509_PUBKEY(request.get()));
  }
  if (parse_der(der, d2i_X509_SIG, X509_SIG_free)) throw InputError(std::string(encrypted_key));
  if (parse_der(der, d2i_PKCS12, PKCS12_free)) throw InputError("it is a PKCS #12 bundle; 'openssl pkcs12' unpacks it");
  return std::nullopt;
}

KeyContainer read_pem_key(std::string_view text, std::optional<KeyKind> wanted) {
  const std::vector<PemBlock> blocks = read_pem_blocks(text);
  std::optional<KeyContainer> first;
  bool has_encrypted_key = false;
  for (const PemBlock& block : blocks) {
    if (block.label == PEM_STRING_PKCS8 || (block.is_encrypted && block.label.ends_with("PRIVATE KEY"))) {
      has_encrypted_key = true;
      continue;
    }
    std::optional<KeyContainer> container = unwrap_raw_block(block);
    if (!container) container = read_der_key(block.content);
    if (container && container->kind == wanted.value_or(container->kind)) return std::move(*container);
    if (!first) first = std::move(container);
  }
  if (has_encrypted_key) throw InputError(std::string(encrypted_key));
  if (!first) throw InputError(fmt::format("its PEM block '{}' holds no SLH-DSA key", printable(blocks.front().label)));
  return std::move(*first);
}

std::optional<KeyContainer> read_json_web_key(std::string_view text, KeyKind wanted) {
  const auto parsed = nlohmann::ordered_json::parse(text, nullptr, /*allow_exceptions=*/false);
  const bool is_set = parsed.contains("keys") && parsed["keys"].is_array();
  if (is_set && parsed["keys"].size() != 1) {
    throw InputError(fmt::format("it is a set of {} JSON Web Keys, not one key", parsed["keys"].size()));
  }
  const nlohmann::ordered_json& key = is_set ? parsed["keys"][0] : parsed;
  if (!key.contains("kty")) return std::nullopt;
  const auto member = [&](const char* name) {
    return key.contains(name) && key[name].is_string() ? key[name].get<std::string>() : "";
  };
  if (member("kty") != "AKP") {
    throw InputError(fmt::format("it is a JSON Web Key of type '{}', not 'AKP'", printable(member("kty"))));
  }
  const std::optional<Bytes> public_key = saved_base64(member("pub"));
  const std::optional<Bytes> secret_key = saved_base64(member("priv"));
  if (!public_key || !secret_key) throw InputError("its 'pub' or 'priv' is not base64");
  const std::string name = printable(lower_case(member("alg")));
  if (wanted == KeyKind::public_key || secret_key->empty()) return KeyContainer{KeyKind::public_key, name, *public_key};
  return KeyContainer{.kind = KeyKind::secret_key, .set_name = name, .key = *secret_key, .public_part = *public_key};
}

Bytes write_der_key(const KeyContainer& container) {
  const std::string identifier = pure_identifier(container.set_name).value();
  // The wrapper takes over both the identifier and the copy of the key.
  const auto wrap = [&](auto* wrapper, const auto& fill) {
    check_libcrypto(wrapper != nullptr);
    auto* const key = static_cast<unsigned char*>(OPENSSL_memdup(container.key.data(), container.key.size()));
    check_libcrypto(fill(OBJ_txt2obj(identifier.c_str(), 1), key, static_cast<int>(container.key.size())) == 1);
  };
  if (container.kind == KeyKind::public_key) {
    const LibcryptoPointer<X509_PUBKEY> wrapper(X509_PUBKEY_new(), X509_PUBKEY_free);
    wrap(wrapper.get(), [&](ASN1_OBJECT* algorithm, unsigned char* key, int size) {
      return X509_PUBKEY_set0_param(wrapper.get(), algorithm, V_ASN1_UNDEF, nullptr, key, size);
    });
    return serialise_der(wrapper.get(), i2d_X509_PUBKEY);
  }
  const LibcryptoPointer<PKCS8_PRIV_KEY_INFO> wrapper(PKCS8_PRIV_KEY_INFO_new(), PKCS8_PRIV_KEY_INFO_free);
  wrap(wrapper.get(), [&](ASN1_OBJECT* algorithm, unsigned char* key, int size) {
    return PKCS8_pkey_set0(wrapper.get(), algorithm, 0, V_ASN1_UNDEF, nullptr, key, size);
  });
  return serialise_der(wrapper.get(), i2d_PKCS8_PRIV_KEY_INFO);
}

std::string write_pem_key(const KeyContainer& container) {
  const Bytes der = write_der_key(container);
  const char* const label = container.kind == KeyKind::public_key ? PEM_STRING_PUBLIC : PEM_STRING_PKCS8INF;
  const LibcryptoPointer<BIO> sink(BIO_new(BIO_s_mem()), BIO_free_all);
  check_libcrypto(sink && PEM_write_bio(sink.get(), label, "", der.data(), static_cast<long>(der.size())) > 0);
  std::string text(BIO_ctrl_pending(sink.get()), '\0');
  BIO_read(sink.get(), text.data(), static_cast<int>(text.size()));
  return text;
}

}  // namespace forsmith
