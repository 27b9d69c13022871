#pragma once

#include <functional>
#include <optional>
#include <string>
#include <thread>

#include "attack/campaign/coordinator.hpp"
#include "attack/campaign/servers/private_redis.hpp"
#include "attack/registry.hpp"
#include "oracle/server.hpp"
#include "schemes/planted/flaw.hpp"
#include "support/scratch_folder.hpp"

namespace forsmith {

/// An oracle on a thread of this process. Forgers still reach it only over TCP.
class LocalOracle {
 public:
  LocalOracle(const Scheme& scheme, const oracle::StateOptions& options);

  [[nodiscard]] const oracle::State& state() const { return state_; }
  [[nodiscard]] oracle::Endpoint endpoint() const { return server_.endpoint(); }

 private:
  oracle::State state_;
  oracle::Server server_;
  std::jthread thread_;
};

/// One whole campaign on a fresh key.
struct LabCampaign {
  std::string scheme;
  std::string attack;
  std::size_t targets = 1;
  /// As `forge --seed` takes it.
  Bytes seed{};
  /// By default, as the attack needs.
  std::optional<bool> hedged{};
  std::optional<std::uint64_t> budget{};
  Limits limits{};
  /// Planted in the signer. The forger is told of it.
  std::optional<Flaw> flaw{};
  /// The forger records at least 2^this instances, even if fewer would be cheaper.
  unsigned watched_bits = 0;
};

struct LabResult : CampaignResult {
  /// Of the forger and the oracle together, without Redis.
  double cpu_seconds = 0;
};

/// Runs many campaigns in a row with little set-up: they share a scratch Redis that stores nothing on disk.
class Laboratory {
 public:
  explicit Laboratory(Backend backend = Backend::fastest, Supervision supervision = {});

  /// Making the key has the same limit on time as the campaign. Throws Interrupted if a stop is requested.
  [[nodiscard]] LabResult run(const LabCampaign& trial,
                              const std::function<void(const CampaignResult&)>& progress = {});
  [[nodiscard]] Backend backend() const { return backend_; }

 private:
  Backend backend_;
  Supervision supervision_;
  ScratchFolder folder_;
  PrivateRedis redis_;
};

}  // namespace forsmith
