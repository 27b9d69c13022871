#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "schemes/kernels/backend.hpp"
#include "schemes/message.hpp"
#include "schemes/sieve/plan.hpp"
#include "support/bytes.hpp"
#include "support/interface.hpp"

namespace forsmith {

struct KeyPair {
  Bytes secret_key;
  Bytes public_key;
};

/// In bytes. Where signatures vary in length, `signature` is the longest.
struct Sizes {
  std::size_t seed = 0;
  std::size_t secret_key = 0;
  std::size_t public_key = 0;
  std::size_t signature = 0;
};

/// What FIPS 205 puts before a message. Other schemes take only the default.
struct Framing {
  Bytes context{};
  /// Given for the pre-hash form, in which the message is the digest.
  Bytes prehash_oid{};
  /// The internal interface, which puts nothing before the message.
  bool internal = false;
};

struct SignOptions {
  Framing framing{};
  /// Mixes fresh randomness in, if the scheme can.
  bool hedged = false;
  /// Takes the place of that randomness, for known answers.
  std::optional<Bytes> randomness{};
};

/// A secret key, ready to sign from any number of threads. It must not outlive its scheme.
class Signer : public Interface {
 public:
  /// Throws InputError if the public part stored in the secret key does not match its secrets.
  [[nodiscard]] virtual Bytes public_key() const = 0;
  [[nodiscard]] virtual Bytes sign(const Message& message, const SignOptions& options = {}) const = 0;  // NOLINT

  /// Writes the first `out.bytes` of each message's deterministic signature, padded with zeros if that is shorter.
  /// A scheme overrides this to skip the work for the rest.
  virtual void prefixes(const NumberedMessages& messages, OutRows out) const;

  /// A sieve over the messages that are `head` and then a number in four big-endian bytes, for those whose
  /// deterministic signature lands on an instance that passes the filter. It keeps their R. A scheme offers one only
  /// for speed.
  [[nodiscard]] virtual std::optional<SievePlan> sieve(ByteView /*head*/, InstanceFilter /*filter*/) const {
    return std::nullopt;
  }
};

/// A signature scheme with all its parameters fixed.
class Scheme : public Interface {
 public:
  using Parameter = std::pair<std::string, std::uint64_t>;

  /// The spec in full, from which the catalogue makes the same scheme.
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::vector<Parameter> parameters() const = 0;
  [[nodiscard]] virtual Sizes sizes() const = 0;
  /// The back ends that this processor runs and that have a kernel for the scheme, fastest first.
  [[nodiscard]] virtual std::vector<Backend> backends() const = 0;
  [[nodiscard]] virtual bool can_hedge() const { return false; }
  /// Why the scheme is for study only, or nothing.
  [[nodiscard]] virtual std::string warning() const { return {}; }
  /// The scheme that defines this one's bytes. A class that only wraps another scheme returns that one, and so takes
  /// over what is known of its security. A class that changes any byte must not.
  [[nodiscard]] virtual const Scheme& specification() const { return *this; }

  [[nodiscard]] virtual KeyPair generate(ByteView seed) const = 0;
  [[nodiscard]] virtual KeyPair generate_random() const { return generate(random_bytes(sizes().seed)); }
  [[nodiscard]] virtual std::unique_ptr<Signer> signer(ByteView secret_key) const = 0;

  /// A malformed signature is simply not valid. A malformed key is an InputError.
  [[nodiscard]] virtual bool verify(ByteView public_key, const Message& message, ByteView signature,  // NOLINT
                                    const Framing& framing = {}) const = 0;

  /// Throws InputError unless the framing is the default, for schemes that have no other.
  void require_no_framing(const Framing& framing) const;
};

}  // namespace forsmith
