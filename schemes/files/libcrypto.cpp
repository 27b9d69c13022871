#include "schemes/files/libcrypto.hpp"

#include <array>
#include <new>

namespace forsmith {

ByteView string_bytes(const ASN1_STRING* string) {
  if (string == nullptr) return {};
  return {ASN1_STRING_get0_data(string), static_cast<std::size_t>(ASN1_STRING_length(string))};
}

std::vector<Bytes> sequence_members(ByteView der) {
  const auto sequence = parse_der<ASN1_SEQUENCE_ANY>(
      der, d2i_ASN1_SEQUENCE_ANY, [](ASN1_SEQUENCE_ANY* members) { sk_ASN1_TYPE_pop_free(members, ASN1_TYPE_free); });
  std::vector<Bytes> members;
  for (int i = 0; sequence && i < sk_ASN1_TYPE_num(sequence.get()); ++i) {
    members.push_back(serialise_der(sk_ASN1_TYPE_value(sequence.get(), i), i2d_ASN1_TYPE));
  }
  return members;
}

Algorithm algorithm_of(const ASN1_OBJECT* identifier) {
  std::array<char, 128> text{};
  OBJ_obj2txt(text.data(), text.size(), identifier, /*no_name=*/1);
  if (const auto known = identified_algorithm(text.data())) return *known;
  OBJ_obj2txt(text.data(), text.size(), identifier, /*no_name=*/0);
  return {.name = text.data()};
}

ByteView public_key_bytes(const X509_PUBKEY* key) {
  const unsigned char* bytes = nullptr;
  int size = 0;
  if (key != nullptr) X509_PUBKEY_get0_param(nullptr, &bytes, &size, nullptr, key);
  return {bytes, static_cast<std::size_t>(size)};
}

LibcryptoPointer<BIO> memory_source(ByteView bytes) {
  const void* const start = bytes.empty() ? static_cast<const void*>("") : bytes.data();
  LibcryptoPointer<BIO> source(BIO_new_mem_buf(start, static_cast<int>(bytes.size())), BIO_free_all);
  if (!source) throw std::bad_alloc();
  return source;
}

}  // namespace forsmith
