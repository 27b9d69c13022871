#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "support/bytes.hpp"
#include "support/clock.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace forsmith::oracle {

struct Endpoint {
  std::string host;
  std::uint16_t port = 0;

  [[nodiscard]] std::string text() const;
};

/// `HOST:PORT`, with an IPv6 address in brackets.
[[nodiscard]] Endpoint parse_endpoint(std::string_view text);

/// A TCP connection whose every wait has a deadline. It throws Disconnected if the peer is gone or does not answer.
class Socket {
 public:
  struct Implementation;

  explicit Socket(std::unique_ptr<Implementation> implementation);
  /// Once `stop` is requested, a wait throws Interrupted.
  Socket(const Endpoint& endpoint, std::string peer_name, std::stop_token stop);
  Socket(const Socket&) = delete;
  Socket(Socket&&) noexcept;
  Socket& operator=(const Socket&) = delete;
  Socket& operator=(Socket&&) noexcept;
  ~Socket();

  /// Whether bytes, or the end of the connection, arrive before the deadline.
  [[nodiscard]] bool becomes_readable(Clock::time_point deadline);
  /// Throws Disconnected if the peer has closed its end, or the connection was cut. It does not wait.
  void require_peer() const;
  /// Reads at least one byte.
  std::size_t read_some(ByteSpan buffer, Clock::time_point deadline);
  /// Gives up when the peer takes nothing for `patience`.
  void write(ByteView bytes, Clock::duration patience);
  /// Stops sending, and discards input for up to a second. Closing with unread input would reset the connection, and
  /// the peer could lose the last reply.
  void finish_sending();
  /// Ends any wait. Safe from another thread.
  void cut();

 private:
  std::unique_ptr<Implementation> implementation_;
};

class Listener {
 public:
  explicit Listener(const Endpoint& endpoint);

  [[nodiscard]] Endpoint endpoint() const;
  /// Returns nothing if no client comes within a fraction of a second.
  [[nodiscard]] std::optional<Socket> accept();
  /// Stops listening, and ends any wait. Safe from another thread.
  void cut();

 private:
  FileDescriptor socket_;
};

/// Whether a listener on this endpoint could be reached only from this machine.
[[nodiscard]] bool is_loopback(const Endpoint& endpoint);

}  // namespace forsmith::oracle
