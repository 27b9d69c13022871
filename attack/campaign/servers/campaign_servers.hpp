#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "attack/campaign/folder.hpp"
#include "attack/campaign/request.hpp"
#include "attack/campaign/servers/private_oracle.hpp"
#include "attack/campaign/servers/private_redis.hpp"
#include "oracle/state.hpp"
#include "support/scratch_folder.hpp"

namespace forsmith {

/// The private oracle and the private Redis of one run, each only if the request names no other.
class CampaignServers {
 public:
  /// Starts them, and returns once Redis is ready. The arguments must outlive this object.
  CampaignServers(const ForgeRequest& request, const Definition& wanted, const CampaignFolder& folder);

  [[nodiscard]] const RedisAddress& redis() const;
  /// The wanted terms, with the private oracle's address, hedging and public key once it has made that key. It calls
  /// `meanwhile` often, and throws Interrupted once a stop is requested.
  [[nodiscard]] OracleTerms await_oracle(const std::stop_token& stop, const std::function<void()>& meanwhile);
  /// Throws if a server has ended for good.
  void check();

 private:
  /// The seed of the private oracle's key, if it makes one from a seed.
  [[nodiscard]] std::optional<Bytes> key_seed() const;
  void open_oracle_in_process(const std::stop_token& stop);

  const ForgeRequest* request_;
  const Definition* wanted_;
  std::filesystem::path oracle_folder_;
  std::optional<ScratchFolder> key_folder_;
  std::optional<PrivateOracle> oracle_process_;
  std::unique_ptr<Scheme> scheme_;
  std::optional<oracle::State> oracle_in_process_;
  std::optional<PrivateRedis> redis_;
};

}  // namespace forsmith
