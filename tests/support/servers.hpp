#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "attack/campaign/store/connection.hpp"
#include "oracle/client.hpp"
#include "oracle/resp.hpp"
#include "tests/support/process.hpp"

namespace forsmith::testing {

using Words = std::vector<std::string>;
using JsonObject = nlohmann::ordered_json;

[[nodiscard]] Words operator+(Words left, const Words& right);

/// A user's own `redis-server`, on a socket in a folder of its own.
class UsersRedis {
 public:
  explicit UsersRedis(Words settings = {"--appendonly", "yes", "--appendfsync", "always"});

  [[nodiscard]] std::string url(const std::string& credentials = "") const {
    return "unix://" + credentials + folder_ / "socket";
  }
  [[nodiscard]] RedisConnection connect() const { return RedisConnection(parse_redis_url(url())); }
  /// With `kill -9`.
  void restart();

 private:
  TemporaryFolder folder_;
  Words settings_;
  std::optional<Process> process_;
};

/// `forsmith oracle` on a free loopback port, which it keeps across restarts.
class OracleProcess {
 public:
  explicit OracleProcess(Words arguments, Words environment = {});

  [[nodiscard]] const std::string& address() const { return address_; }
  [[nodiscard]] oracle::Client connect() const { return oracle::Client(oracle::parse_endpoint(address_)); }
  /// A connection without a client, for a test that writes the protocol itself.
  [[nodiscard]] oracle::RespStream connect_raw() const;
  /// What `redis-cli` prints for one request.
  [[nodiscard]] std::string ask(const Words& request) const;
  /// With `kill -9`.
  void restart();
  [[nodiscard]] Process& process() { return *process_; }

 private:
  Words arguments_;
  Words environment_;
  std::string address_ = "127.0.0.1:0";
  std::optional<Process> process_;
};

/// The one object that a command printed, after expecting its exit code.
[[nodiscard]] JsonObject json_of(const Outcome& outcome, int exit_code = 0);

/// Expects a result of `forge` to hold so many forgeries, each of which verifies.
void expect_forged(const JsonObject& result, std::size_t forgeries);

}  // namespace forsmith::testing
