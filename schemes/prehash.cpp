#include "schemes/prehash.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <array>
#include <cctype>
#include <memory>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {

struct PrehashFunction {
  std::string_view name;
  const EVP_MD* (*algorithm)();
  std::uint8_t last_arc;  ///< Of the object identifier 2.16.840.1.101.3.4.2.x
  std::size_t digest_bytes;
};

namespace {

constexpr std::array<PrehashFunction, 12> prehash_functions{{
    {"sha2-224", EVP_sha224, 4, 28},
    {"sha2-256", EVP_sha256, 1, 32},
    {"sha2-384", EVP_sha384, 2, 48},
    {"sha2-512", EVP_sha512, 3, 64},
    {"sha2-512/224", EVP_sha512_224, 5, 28},
    {"sha2-512/256", EVP_sha512_256, 6, 32},
    {"sha3-224", EVP_sha3_224, 7, 28},
    {"sha3-256", EVP_sha3_256, 8, 32},
    {"sha3-384", EVP_sha3_384, 9, 48},
    {"sha3-512", EVP_sha3_512, 10, 64},
    {"shake-128", EVP_shake128, 11, 32},
    {"shake-256", EVP_shake256, 12, 64},
}};

std::string letters_and_digits(std::string_view text) {
  std::string kept = lower_case(text);
  std::erase_if(kept, [](unsigned char character) { return std::isalnum(character) == 0; });
  return kept;
}

}  // namespace

Prehash Prehash::parse(std::string_view name) {
  const std::string typed = letters_and_digits(name);
  for (const PrehashFunction& function : prehash_functions) {
    std::string spelling = letters_and_digits(function.name);
    if (typed == spelling || (spelling.starts_with("sha2") && typed == spelling.erase(3, 1))) return Prehash(function);
  }
  throw InputError(fmt::format("unknown pre-hash function '{}'{} (the functions are {})", printable(name),
                               did_you_mean(name, names()), join(names(), ", ")));
}

std::vector<std::string> Prehash::names() {
  std::vector<std::string> all;
  all.reserve(prehash_functions.size());
  for (const PrehashFunction& function : prehash_functions) all.emplace_back(function.name);
  return all;
}

std::optional<Prehash> Prehash::from_oid(ByteView oid) {
  for (const PrehashFunction& function : prehash_functions) {
    if (same_bytes(Prehash(function).oid(), oid)) return Prehash(function);
  }
  return std::nullopt;
}

std::size_t Prehash::digest_bytes() const { return function_->digest_bytes; }

std::string_view Prehash::name() const { return function_->name; }

Bytes Prehash::oid() const { return {0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, function_->last_arc}; }

Bytes Prehash::digest(ByteView message) const {
  return digest([message](const Message::Sink& sink) { sink(message); });
}

Bytes Prehash::digest(const Message::Reader& reader) const {
  const auto check = [this](bool succeeded) {
    if (!succeeded) throw EnvironmentError(fmt::format("libcrypto cannot compute {}", name()));
  };
  const EVP_MD* const algorithm = function_->algorithm();
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  check(state && EVP_DigestInit_ex(state.get(), algorithm, nullptr) == 1);
  reader([&](ByteView piece) { check(EVP_DigestUpdate(state.get(), piece.data(), piece.size()) == 1); });
  Bytes result(function_->digest_bytes);
  const bool is_extendable = (EVP_MD_flags(algorithm) & EVP_MD_FLAG_XOF) != 0;
  check((is_extendable ? EVP_DigestFinalXOF(state.get(), result.data(), result.size())
                       : EVP_DigestFinal_ex(state.get(), result.data(), nullptr)) == 1);
  return result;
}

}  // namespace forsmith
