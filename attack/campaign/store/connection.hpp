#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "attack/campaign/store/address.hpp"

struct redisContext;
struct redisReply;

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

/// A connection through hiredis, for one thread. Every argument is sent as bytes and never parsed. A failure that may
/// pass is `Disconnected`, and any other an EnvironmentError.
class RedisConnection {
 public:
  using Arguments = std::vector<std::string_view>;

  explicit RedisConnection(const RedisAddress& address);

  /// "Redis at URL", for messages.
  [[nodiscard]] const std::string& name() const { return name_; }

  RedisReply run(const Arguments& arguments);
  /// Nothing if the server refuses.
  [[nodiscard]] std::optional<RedisReply> try_run(const Arguments& arguments);

 private:
  struct Close {
    void operator()(redisContext* context) const;
  };

  [[nodiscard]] std::shared_ptr<const redisReply> exchange(const Arguments& arguments);

  std::string name_;
  std::unique_ptr<redisContext, Close> context_;
};

}  // namespace forsmith
