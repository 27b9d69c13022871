#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

#include "attack/campaign/users_signer.hpp"
#include "oracle/socket.hpp"
#include "schemes/kernels/backend.hpp"
#include "schemes/planted/flaw.hpp"
#include "support/child_server.hpp"

namespace forsmith {

struct PrivateOracleOptions {
  /// The `forsmith` program.
  std::filesystem::path program;
  std::string scheme;
  std::filesystem::path state;
  /// Without one, the key is the stored one or a new one.
  std::optional<Bytes> campaign_seed{};
  bool hedged = false;
  Backend backend = Backend::fastest;
  UsersSigner signer{};
  /// A file with the key that the oracle must have.
  std::optional<std::filesystem::path> public_key{};
  std::optional<Flaw> flaw{};
  std::string device = "cpu";
};

/// `forsmith oracle` on a free loopback port. The secret key exists only in that process and its state folder.
class PrivateOracle {
 public:
  explicit PrivateOracle(const PrivateOracleOptions& options);

  /// Waits until it listens, which takes as long as making the key. It keeps the port across restarts.
  [[nodiscard]] oracle::Endpoint endpoint(const std::stop_token& stop);
  /// The same without waiting: nothing if it does not listen yet.
  [[nodiscard]] std::optional<oracle::Endpoint> endpoint_if_ready();
  void check() { server_.check(); }

 private:
  /// Where the server writes its address once it listens.
  std::filesystem::path address_file_;
  std::atomic<std::uint16_t> port_ = 0;
  ChildServer server_;
};

}  // namespace forsmith
