#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "attack/campaign/store/address.hpp"
#include "attack/campaign/store/channel.hpp"

namespace forsmith {

/// A reply, or a part of one that keeps the whole alive.
class RedisReply {
 public:
  explicit RedisReply(std::shared_ptr<const redisReply> reply) : reply_(std::move(reply)) {}

  [[nodiscard]] bool is_nil() const;
  [[nodiscard]] std::string_view text() const;
  /// An integer, or a string of digits.
  [[nodiscard]] std::uint64_t number() const;
  /// 0 unless it is an array.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] RedisReply operator[](std::size_t index) const;

 private:
  std::shared_ptr<const redisReply> reply_;
};

/// A connection to whichever server now holds the data, for one thread. It logs in, picks the primary among the
/// address's servers, follows a Cluster's redirections, and reconnects if the server closed it for being idle.
///
/// Every argument is sent as bytes and never parsed. A failure that may pass is `Disconnected`, and any other an
/// EnvironmentError. A command is never sent again if it may have run.
class RedisConnection {
 public:
  using Arguments = std::vector<std::string_view>;

  explicit RedisConnection(const RedisAddress& address);

  /// "Redis at URL", for messages.
  [[nodiscard]] const std::string& name() const { return name_; }

  RedisReply run(const Arguments& arguments);
  /// As `run`, but returns nothing where that would throw for an error reply. An outage still throws Disconnected.
  [[nodiscard]] std::optional<RedisReply> try_run(const Arguments& arguments);

  /// Counts the sockets opened so far. After it grows, the data may be a replica's, which can lack the last writes.
  [[nodiscard]] std::uint64_t connections_made() const { return connections_made_; }

 private:
  void connect_to_primary();
  void connect(const oracle::Endpoint& endpoint, const std::filesystem::path& socket);
  void log_in(RedisChannel& channel) const;
  [[nodiscard]] std::shared_ptr<const redisReply> exchange(const Arguments& arguments);
  /// Throws Disconnected if the reply is an error that passes by itself, as during a failover.
  void check_for_outage(const redisReply& reply, std::string_view command) const;
  [[nodiscard]] std::string refusal(const redisReply& reply, std::string_view what) const;

  RedisAddress address_;
  std::string name_;
  /// Empty after a failure, which every later command reports again.
  std::optional<RedisChannel> channel_;
  std::exception_ptr failure_;
  std::uint64_t connections_made_ = 0;
};

}  // namespace forsmith
