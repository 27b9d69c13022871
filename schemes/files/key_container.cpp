// libcrypto before 3.5 does not know SLH-DSA, but its ASN.1 types carry the key of any algorithm.

#include "schemes/files/key_container.hpp"

#include <fmt/format.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include <algorithm>
#include <array>
#include <memory>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

/// In the order of their object identifiers, which run from one arc for the pure form and from another for pre-hash.
constexpr std::array<std::string_view, 12> identified_sets{
    "slh-dsa-sha2-128s",  "slh-dsa-sha2-128f",  "slh-dsa-sha2-192s",  "slh-dsa-sha2-192f",
    "slh-dsa-sha2-256s",  "slh-dsa-sha2-256f",  "slh-dsa-shake-128s", "slh-dsa-shake-128f",
    "slh-dsa-shake-192s", "slh-dsa-shake-192f", "slh-dsa-shake-256s", "slh-dsa-shake-256f"};
constexpr std::size_t first_pure_arc = 20;
constexpr std::size_t first_prehash_arc = 35;

std::string signature_identifier(std::size_t arc) { return fmt::format("2.16.840.1.101.3.4.3.{}", arc); }

template <class Object>
using LibcryptoPointer = std::unique_ptr<Object, void (*)(Object*)>;

void free_libcrypto_memory(void* memory) { OPENSSL_free(memory); }

void check_libcrypto(bool succeeded) {
  if (!succeeded) throw EnvironmentError("libcrypto cannot encode the key");
}

std::string algorithm_name(const ASN1_OBJECT* algorithm) {
  std::array<char, 128> text{};
  OBJ_obj2txt(text.data(), text.size(), algorithm, /*no_name=*/1);
  for (std::size_t i = 0; i < identified_sets.size(); ++i) {
    for (const std::size_t first_arc : {first_pure_arc, first_prehash_arc}) {
      if (signature_identifier(first_arc + i) == text.data()) return std::string(identified_sets[i]);
    }
  }
  OBJ_obj2txt(text.data(), text.size(), algorithm, /*no_name=*/0);
  return text.data();
}

template <class Object>
LibcryptoPointer<Object> parse_der(ByteView der, Object* (*parse)(Object**, const unsigned char**, long),
                                   void (*release)(Object*)) {
  const unsigned char* next = der.data();
  LibcryptoPointer<Object> object(parse(nullptr, &next, static_cast<long>(der.size())), release);
  if (next != der.data() + der.size()) object.reset();
  return object;
}

template <class Object>
Bytes serialise_der(const Object* object, int (*serialise)(const Object*, unsigned char**)) {
  const int size = serialise(object, nullptr);
  check_libcrypto(size > 0);
  Bytes der(static_cast<std::size_t>(size));
  unsigned char* next = der.data();
  serialise(object, &next);
  return der;
}

KeyContainer unwrap_public_key(const X509_PUBKEY* wrapped) {
  ASN1_OBJECT* algorithm = nullptr;
  const unsigned char* key = nullptr;
  int size = 0;
  X509_PUBKEY_get0_param(&algorithm, &key, &size, nullptr, wrapped);
  return {KeyKind::public_key, algorithm_name(algorithm), Bytes(key, key + size)};
}

KeyContainer unwrap_secret_key(const PKCS8_PRIV_KEY_INFO* wrapped) {
  const ASN1_OBJECT* algorithm = nullptr;
  const unsigned char* key = nullptr;
  int size = 0;
  PKCS8_pkey_get0(&algorithm, &key, &size, nullptr, wrapped);
  return {KeyKind::secret_key, algorithm_name(algorithm), Bytes(key, key + size)};
}

}  // namespace

bool has_object_identifier(std::string_view set_name) { return std::ranges::count(identified_sets, set_name) > 0; }

std::optional<KeyContainer> read_der_key(ByteView der) {
  if (const auto key = parse_der(der, d2i_X509_PUBKEY, X509_PUBKEY_free)) return unwrap_public_key(key.get());
  if (const auto key = parse_der(der, d2i_PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free)) {
    return unwrap_secret_key(key.get());
  }
  if (const auto certificate = parse_der(der, d2i_X509, X509_free)) {
    return unwrap_public_key(X509_get_X509_PUBKEY(certificate.get()));
  }
  return std::nullopt;
}

KeyContainer read_pem_key(std::string_view text) {
  // libcrypto takes a blank line for the end of a header, and an indented block for no block.
  std::string tidy;
  for (const std::string_view line : split(text, '\n')) {
    if (!trimmed(line).empty()) tidy += fmt::format("{}\n", trimmed(line));
  }
  const LibcryptoPointer<BIO> source(BIO_new_mem_buf(tidy.data(), static_cast<int>(tidy.size())), BIO_free_all);
  char* label = nullptr;
  char* header = nullptr;
  unsigned char* der = nullptr;
  long size = 0;
  if (PEM_read_bio(source.get(), &label, &header, &der, &size) != 1)
    throw InputError("its PEM is damaged or cut short");
  const std::array<LibcryptoPointer<void>, 3> owners{
      {{label, free_libcrypto_memory}, {header, free_libcrypto_memory}, {der, free_libcrypto_memory}}};
  if (auto container = read_der_key({der, static_cast<std::size_t>(size)})) return std::move(*container);
  if (std::string_view(label) == PEM_STRING_PKCS8) throw InputError("it is encrypted; 'openssl pkey' decrypts it");
  throw InputError(fmt::format("its PEM block '{}' holds no SLH-DSA key", printable(label)));
}

Bytes write_der_key(const KeyContainer& container) {
  const auto position = std::ranges::find(identified_sets, container.set_name) - identified_sets.begin();
  const std::string identifier = signature_identifier(first_pure_arc + static_cast<std::size_t>(position));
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
