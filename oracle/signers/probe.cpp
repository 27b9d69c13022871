#include "oracle/signers/probe.hpp"

#include <fmt/format.h>

#include <utility>

namespace forsmith::oracle {
namespace {

class ProbedSigner final : public Signer {
 public:
  ProbedSigner(SignBytes sign_bytes, SignerHabits habits, Bytes public_key)
      : sign_bytes_(std::move(sign_bytes)), habits_(std::move(habits)), public_key_(std::move(public_key)) {}

  [[nodiscard]] Bytes public_key() const override { return public_key_; }
  [[nodiscard]] Bytes sign(const Message& message, const SignOptions& /*options*/) const override {
    return sign_bytes_(habits_.input_for(message.bytes()));
  }

 private:
  SignBytes sign_bytes_;
  SignerHabits habits_;
  Bytes public_key_;
};

}  // namespace

std::optional<Framing> recognise_framing(const Scheme& scheme, ByteView public_key, ByteView message,
                                         ByteView signature) {
  for (const Framing& framing : {Framing{}, Framing{.internal = true}}) {
    if (scheme.verify(public_key, message, signature, framing)) return framing;
  }
  return std::nullopt;
}

Bytes SignerHabits::input_for(ByteView message) const {
  // FIPS 205, Algorithm 22: the pure form is the internal one after a zero byte and the length of the context.
  return concatenate({Bytes(internal ? 2 : 0), message});
}

SignerHabits probe_signer(const Scheme& scheme, ByteView public_key, const SignBytes& sign) {
  constexpr int most_probes = 4;
  // Printable and short, so that a signer that mishandles other messages can still be served, and shown to be flawed.
  const Bytes message = to_bytes(to_hex(random_bytes(12)));
  const Bytes first = sign(message);
  SignerHabits habits;
  std::optional<Framing> framing = recognise_framing(scheme, public_key, message, first);
  for (int probes = 1; probes < 2 || (!framing && habits.hedges && probes < most_probes); ++probes) {
    const Bytes another = sign(message);
    habits.hedges = habits.hedges || another != first;
    if (!framing) framing = recognise_framing(scheme, public_key, message, another);
  }
  if (framing) {
    habits.internal = framing->internal;
  } else if (first.size() == scheme.sizes().signature) {
    habits.fault = "its signature does not verify";
  } else {
    habits.fault = fmt::format("its signature has {} bytes, not {}", first.size(), scheme.sizes().signature);
  }
  return habits;
}

std::unique_ptr<Signer> with_default_framing(SignBytes sign, SignerHabits habits, Bytes public_key) {
  return std::make_unique<ProbedSigner>(std::move(sign), std::move(habits), std::move(public_key));
}

}  // namespace forsmith::oracle
