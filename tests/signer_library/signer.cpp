// The NIST signature API over our own code. The environment says which scheme it is and how it behaves.

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <string_view>
#include <thread>

#include "schemes/catalogue.hpp"
#include "schemes/planted/planted.hpp"
#include "support/little_endian.hpp"

namespace {

using namespace forsmith;  // NOLINT(google-build-using-namespace)

const Scheme& scheme() {
  static const auto made = [] {
    std::unique_ptr<Scheme> sound = make_scheme(std::getenv("SIGNER_SCHEME"));
    const char* const flaw = std::getenv("SIGNER_FLAW");
    return flaw == nullptr ? std::move(sound) : plant_flaw(std::move(sound), parse_flaw(flaw));
  }();
  return *made;
}

Framing library_framing() { return {.internal = std::getenv("SIGNER_INTERNAL") != nullptr}; }

void break_down_if_asked() {
  const char* const variable = std::getenv("SIGNER_BREAKS");
  const std::string_view how = variable == nullptr ? "" : variable;
  if (how == "aborts") std::abort();
  if (how == "exits") std::exit(1);
  if (how == "hangs") std::this_thread::sleep_for(std::chrono::hours(1));
}

/// SIGNER_FIXED_PRF makes R come from a key that is written in the program, which only a change of key can show.
Bytes secret_key_in_use(const std::uint8_t* secret_key) {
  Bytes key(secret_key, secret_key + scheme().sizes().secret_key);
  if (std::getenv("SIGNER_FIXED_PRF") != nullptr) std::fill_n(&key[key.size() / 4], key.size() / 4, 0x42);
  return key;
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
  static std::optional<Bytes> last_key;
  static std::unique_ptr<Signer> last_signer;
  const OnlyCaller only;
  break_down_if_asked();
  // Like the reference code, it does not check the root that its secret key states.
  const Bytes key = secret_key_in_use(secret_key);
  if (!last_key || *last_key != key) {
    last_key = key;
    last_signer = scheme().signer(scheme().generate(ByteView(key).first(scheme().sizes().seed)).secret_key);
  }
  const Bytes signature =
      last_signer->sign(ByteView(message, message_size),
                        {.framing = library_framing(), .hedged = std::getenv("SIGNER_HEDGED") != nullptr});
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
  return scheme().verify({public_key, scheme().sizes().public_key}, whole, {signature, size}, library_framing()) ? 0
                                                                                                                 : -1;
}

// Under this prefix there are only the two functions that keep a signature and its message together.

extern "C" int attached_crypto_sign(std::uint8_t* out, unsigned long long* size, const std::uint8_t* message,
                                    unsigned long long message_size, const std::uint8_t* secret_key) {
  std::size_t signature_size = 0;
  const int status = test_crypto_sign_signature(out, &signature_size, message, message_size, secret_key);
  std::copy_n(message, message_size, out + signature_size);
  *size = signature_size + message_size;
  return status;
}

extern "C" int attached_crypto_sign_open(std::uint8_t* message, unsigned long long* message_size,
                                         const std::uint8_t* whole, unsigned long long size,
                                         const std::uint8_t* public_key) {
  const std::size_t signature_size = scheme().sizes().signature;
  if (size < signature_size) return -1;
  *message_size = size - signature_size;
  std::copy_n(whole + signature_size, *message_size, message);
  return test_crypto_sign_verify(whole, signature_size, message, *message_size, public_key);
}

// Picnic's layout is the signature's length in 4 bytes, the message, and then the signature.

extern "C" int picnic_crypto_sign(std::uint8_t* out, unsigned long long* size, const std::uint8_t* message,
                                  unsigned long long message_size, const std::uint8_t* secret_key) {
  std::size_t signature_size = 0;
  const int status =
      test_crypto_sign_signature(out + 4 + message_size, &signature_size, message, message_size, secret_key);
  store_little_endian(signature_size, out, 4);
  std::copy_n(message, message_size, out + 4);
  *size = 4 + message_size + signature_size;
  return status;
}

extern "C" int picnic_crypto_sign_open(std::uint8_t* message, unsigned long long* message_size,
                                       const std::uint8_t* whole, unsigned long long size,
                                       const std::uint8_t* public_key) {
  const std::size_t signature_size = load_little_endian(whole, 4);
  if (size < 4 + signature_size) return -1;
  *message_size = size - 4 - signature_size;
  std::copy_n(whole + 4, *message_size, message);
  return test_crypto_sign_verify(whole + 4 + *message_size, signature_size, message, *message_size, public_key);
}
