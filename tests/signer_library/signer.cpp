// The NIST signature API over our own code. The environment says which scheme it is and how it behaves.

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <string_view>

#include "schemes/catalogue.hpp"

namespace {

using namespace forsmith;  // NOLINT(google-build-using-namespace)

const Scheme& scheme() {
  static const auto made = make_scheme(std::getenv("SIGNER_SCHEME"));
  return *made;
}

/// Like much real code, it cannot be entered twice at once.
struct OnlyCaller {
  static inline std::atomic<bool> is_entered = false;

  OnlyCaller() {
    if (is_entered.exchange(true)) std::abort();
  }
  ~OnlyCaller() { is_entered = false; }
};

}  // namespace

extern "C" int test_crypto_sign_keypair(std::uint8_t* public_key, std::uint8_t* secret_key) {
  const KeyPair keys = scheme().generate_random();
  std::ranges::copy(keys.public_key, public_key);
  std::ranges::copy(keys.secret_key, secret_key);
  return 0;
}

extern "C" int test_crypto_sign_signature(std::uint8_t* out, std::size_t* size, const std::uint8_t* message,
                                          std::size_t message_size, const std::uint8_t* secret_key) {
  const OnlyCaller only;
  const Bytes signature =
      scheme()
          .signer({secret_key, scheme().sizes().secret_key})
          ->sign(ByteView(message, message_size), {.hedged = std::getenv("SIGNER_HEDGED") != nullptr});
  std::ranges::copy(signature, out);
  *size = signature.size();
  return 0;
}

extern "C" int test_crypto_sign_verify(const std::uint8_t* signature, std::size_t size, const std::uint8_t* message,
                                       std::size_t message_size, const std::uint8_t* public_key) {
  const OnlyCaller only;
  const ByteView whole(message, message_size);
  // A flaw that only this verifier has, which shows who judges.
  if (as_text(whole) == "back door") return 0;
  return scheme().verify({public_key, scheme().sizes().public_key}, whole, {signature, size}) ? 0 : -1;
}
