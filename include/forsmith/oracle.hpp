#pragma once

// The signer that a campaign attacks. Link forsmith::oracle.
//
//   oracle::Source         What an attack sees of a signer. Implement it to attack a signer of your own.
//   oracle::remote_source  A source for an oracle that listens on TCP.
//   oracle::StateOptions   A budget, hedging, a folder that keeps them, or a `Signer` that holds its own secret key.
//   oracle::Server         Serves `InProcessOracle::state()` over TCP.

#include <utility>

#include "oracle/server.hpp"
#include "oracle/sources.hpp"
#include "oracle/state.hpp"
#include "scheme.hpp"

namespace forsmith {

/// An oracle in this process. It remembers what it has signed, so that it can judge a forgery. It must not outlive
/// the scheme.
class InProcessOracle {
 public:
  /// Makes a new key, unless the options give a key, a signer or a folder that has one.
  explicit InProcessOracle(const Scheme& scheme, const oracle::StateOptions& options = {}) : state_(scheme, options) {}
  InProcessOracle(const Scheme& scheme, const SecretKey& key) : state_(scheme, {.secret_key = key.bytes()}) {}

  [[nodiscard]] PublicKey public_key() const { return PublicKey(state_.public_key()); }
  [[nodiscard]] const oracle::State& state() const { return state_; }
  /// For `ForgeRequest::sources`. The oracle must outlive the campaign.
  [[nodiscard]] oracle::OpenSource source() const { return oracle::local_source(state_); }

 private:
  oracle::State state_;
};

}  // namespace forsmith
