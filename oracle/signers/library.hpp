#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "oracle/signers/fair_mutex.hpp"
#include "schemes/scheme.hpp"
#include "support/clock.hpp"

namespace forsmith::oracle {

/// Someone else's shared library with the NIST signature API: `crypto_sign_signature` and `crypto_sign_verify`, or
/// `crypto_sign` and `crypto_sign_open`. One call is made into it at a time. It stays loaded until the process ends.
class NistLibrary {
 public:
  /// Throws InputError if it cannot be loaded, or lacks the functions. `scheme` must outlive this object.
  NistLibrary(const Scheme& scheme, const std::filesystem::path& path, std::string_view symbol_prefix);

  /// When the call into a library that is now running began, or the clock's epoch if none is. A library that crashes
  /// or hangs takes the process with it, and a program can use this to say so.
  static inline std::atomic<Clock::time_point> call_began{};

  /// "the library 'PATH'", for messages.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// From `crypto_sign_keypair`, or from our own code if the library has none. Throws InputError if its keys are too
  /// long for the scheme.
  [[nodiscard]] KeyPair generate();
  /// Throws EnvironmentError if the library reports a failure.
  [[nodiscard]] Bytes sign(ByteView secret_key, ByteView message);
  [[nodiscard]] bool verify(ByteView public_key, ByteView message, ByteView signature);

  /// Throws the InputError that says why the library does not implement the scheme.
  [[noreturn]] void refuse(std::string_view fault) const;

 private:
  using Size = unsigned long long;
  /// Where `crypto_sign` puts the signature. `length_first` is the signature's length in 4 bytes, the message, and then
  /// the signature, as in Picnic.
  enum class Layout : std::uint8_t { signature_first, message_first, length_first };

  [[nodiscard]] Bytes sign_attached(ByteView secret_key, ByteView message);
  [[nodiscard]] bool verify_attached(ByteView public_key, ByteView message, ByteView signature);

  const Scheme* scheme_;
  std::string name_;
  int (*keypair_)(std::uint8_t* public_key, std::uint8_t* secret_key) = nullptr;
  int (*signature_)(std::uint8_t* out, std::size_t* size, const std::uint8_t* message, std::size_t message_size,
                    const std::uint8_t* secret_key) = nullptr;
  int (*verify_)(const std::uint8_t* signature, std::size_t size, const std::uint8_t* message, std::size_t message_size,
                 const std::uint8_t* public_key) = nullptr;
  /// Both of these read one buffer and write another.
  int (*sign_)(std::uint8_t* out, Size* size, const std::uint8_t* in, Size in_size, const std::uint8_t* key) = nullptr;
  int (*open_)(std::uint8_t* out, Size* size, const std::uint8_t* in, Size in_size, const std::uint8_t* key) = nullptr;
  /// Learnt from the first message that is too long to match in the wrong place by chance.
  std::optional<Layout> layout_;
  FairMutex mutex_;
  /// Far more than a signature needs, so that a library for another set is refused, and overruns nothing.
  Bytes room_;
};

}  // namespace forsmith::oracle
