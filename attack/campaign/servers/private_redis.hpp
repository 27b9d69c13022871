#pragma once

#include <filesystem>
#include <stop_token>

#include "attack/campaign/store/address.hpp"
#include "support/child_server.hpp"
#include "support/files.hpp"

namespace forsmith {

/// A `redis-server` that listens only on `redis.sock` in a folder, and keeps its data under `redis/` there.
class PrivateRedis {
 public:
  /// With `durable`, each write is on disk before it is acknowledged; without, nothing is stored.
  enum class Storage : std::uint8_t { durable, none };

  /// Where the server of this folder keeps its data.
  [[nodiscard]] static std::filesystem::path data_in(const std::filesystem::path& folder) { return folder / "redis"; }
  /// Where the server of this folder listens while it runs.
  [[nodiscard]] static RedisAddress address_in(const std::filesystem::path& folder);

  /// Returns once the server has loaded its data. Throws EnvironmentError if it cannot, or is silent for 30 seconds.
  PrivateRedis(const std::filesystem::path& folder, Storage storage, const std::stop_token& stop = {});
  PrivateRedis(const PrivateRedis&) = delete;
  PrivateRedis(PrivateRedis&&) = delete;
  PrivateRedis& operator=(const PrivateRedis&) = delete;
  PrivateRedis& operator=(PrivateRedis&&) = delete;
  ~PrivateRedis();

  [[nodiscard]] const RedisAddress& address() const { return address_; }
  void check() { server_.check(); }

 private:
  void await_start(const std::stop_token& stop);
  void refuse_unread_log() const;

  std::filesystem::path data_;
  RedisAddress address_;
  FileDescriptor lock_;
  ChildServer server_;
};

}  // namespace forsmith
