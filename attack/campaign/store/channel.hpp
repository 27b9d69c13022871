#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "attack/campaign/store/address.hpp"
#include "support/clock.hpp"

struct redisContext;
struct redisReply;

namespace forsmith {

/// One socket to one Redis server, on which every wait has a deadline.
///
/// A wait throws Unresponsive after ten seconds of silence, or after one second if the thread's `WorkWatch` wants to
/// stop. From then until the server answers again, all channels of this process wait only briefly for it, so that their
/// deadlines do not add up.
class RedisChannel {
 public:
  /// Connects to the Unix socket, or to `endpoint` if that path is empty. `name` is for messages. Throws Disconnected.
  RedisChannel(const oracle::Endpoint& endpoint, const std::filesystem::path& socket, std::string name);

  /// Sends a command and returns its reply, which may be an error. After a throw the channel is of no more use.
  [[nodiscard]] std::shared_ptr<const redisReply> exchange(const std::vector<std::string_view>& arguments);

  /// Whether the server hung up while the channel was long unused, as it does when its `timeout` is set.
  [[nodiscard]] bool was_closed_while_idle() const;

  /// Whether a channel has given up on this server, which has not answered since.
  [[nodiscard]] static bool is_silent(const oracle::Endpoint& server);

  [[nodiscard]] const oracle::Endpoint& endpoint() const { return endpoint_; }

 private:
  struct Close {
    void operator()(redisContext* context) const;
  };

  void send(std::string_view request);
  [[nodiscard]] std::shared_ptr<const redisReply> receive();
  void await(short event);

  oracle::Endpoint endpoint_;
  std::string name_;
  /// The server's socket, or its host and port.
  std::string server_;
  std::unique_ptr<redisContext, Close> context_;
  Clock::time_point last_used_ = Clock::now();
};

}  // namespace forsmith
