#pragma once

// Ownership and DER for libcrypto's objects. Only sources that already use libcrypto include this.

#include <openssl/asn1.h>
#include <openssl/err.h>
#include <openssl/x509.h>

#include <memory>
#include <string>
#include <vector>

#include "schemes/files/algorithm.hpp"
#include "support/bytes.hpp"
#include "support/errors.hpp"

namespace forsmith {

template <class Object>
using LibcryptoPointer = std::unique_ptr<Object, void (*)(Object*)>;

/// Null unless the bytes are exactly one such object.
template <class Object>
LibcryptoPointer<Object> parse_der(ByteView der, Object* (*parse)(Object**, const unsigned char**, long),
                                   void (*release)(Object*)) {
  const unsigned char* next = der.data();
  LibcryptoPointer<Object> object(parse(nullptr, &next, static_cast<long>(der.size())), release);
  if (next != der.data() + der.size()) object.reset();
  ERR_clear_error();
  return object;
}

template <class Object>
Bytes serialise_der(const Object* object, int (*serialise)(const Object*, unsigned char**)) {
  const int size = serialise(object, nullptr);
  if (size <= 0) throw InputError("libcrypto cannot encode its ASN.1");
  Bytes der(static_cast<std::size_t>(size));
  unsigned char* next = der.data();
  serialise(object, &next);
  return der;
}

/// Empty for null.
[[nodiscard]] ByteView string_bytes(const ASN1_STRING* string);
/// The encoding of each member, if the bytes are exactly one SEQUENCE. A member that is a SEQUENCE keeps its bytes.
[[nodiscard]] std::vector<Bytes> sequence_members(ByteView der);
[[nodiscard]] Algorithm algorithm_of(const ASN1_OBJECT* identifier);
[[nodiscard]] ByteView public_key_bytes(const X509_PUBKEY* key);
/// Reads from the bytes, which must outlive it.
[[nodiscard]] LibcryptoPointer<BIO> memory_source(ByteView bytes);

}  // namespace forsmith
