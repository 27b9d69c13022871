#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "schemes/scheme.hpp"

namespace forsmith::oracle {

/// Someone else's signer, with a key already chosen. It throws EnvironmentError if it cannot sign.
using SignBytes = std::function<Bytes(ByteView message)>;

/// The framing under which a signature verifies: the default, or FIPS 205's internal interface. Nothing if neither.
[[nodiscard]] std::optional<Framing> recognise_framing(const Scheme& scheme, ByteView public_key, ByteView message,
                                                       ByteView signature);

/// What a few signatures tell about someone else's signer.
struct SignerHabits {
  /// Why it does not implement the scheme, or empty if it does.
  std::string fault{};
  /// It gave one message two different signatures.
  bool hedges = false;
  /// It uses FIPS 205's internal interface, which puts nothing before the message.
  bool internal = false;

  /// What the signer must be given, for its signature to be the scheme's default one on `message`.
  [[nodiscard]] Bytes input_for(ByteView message) const;
};

/// Signs a random message twice. The signatures are shown to nobody, so they need no budget. A faulty signer is given
/// a few more chances to make one that verifies.
[[nodiscard]] SignerHabits probe_signer(const Scheme& scheme, ByteView public_key, const SignBytes& sign);

/// Makes a `Signer` of someone else's. Its signatures have the scheme's default framing, whichever `sign` has.
[[nodiscard]] std::unique_ptr<Signer> with_default_framing(SignBytes sign, SignerHabits habits, Bytes public_key);

}  // namespace forsmith::oracle
