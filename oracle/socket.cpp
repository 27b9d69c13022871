#include "oracle/socket.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <thread>

#include "oracle/protocol.hpp"
#include "support/text.hpp"

namespace forsmith::oracle {
namespace {

using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr auto moment = 50ms;

/// Only synchronous calls are made, so nothing ever runs it.
asio::io_context& socket_context() {
  static asio::io_context context;
  return context;
}

bool becomes_ready(int descriptor, short events, Clock::duration within) {
  pollfd watched{descriptor, events, 0};
  return ::poll(&watched, 1, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(within).count())) > 0;
}

tcp::resolver::results_type resolve(const Endpoint& endpoint, asio::error_code& error) {
  return tcp::resolver(socket_context())
      .resolve(endpoint.host, std::to_string(endpoint.port), tcp::resolver::numeric_service, error);
}

/// IPv4 if the name has it, since that is where most clients look for "localhost".
tcp::endpoint listening_address(const Endpoint& endpoint) {
  asio::error_code error;
  const auto results = resolve(endpoint, error);
  if (error) throw InputError(fmt::format("cannot listen on {}: {}", printable(endpoint.text()), error.message()));
  for (const auto& result : results) {
    if (result.endpoint().address().is_v4()) return result.endpoint();
  }
  return results.begin()->endpoint();
}

void set_tcp_option(tcp::socket& socket, int name, int value) {
  ::setsockopt(socket.native_handle(), IPPROTO_TCP, name, &value, sizeof value);
}

/// Where BBR is the default, its timers take time from hashing, and within one machine they spare no network.
void stop_pacing(tcp::acceptor& acceptor) {
  constexpr std::string_view unpaced = "reno";
  ::setsockopt(acceptor.native_handle(), IPPROTO_TCP, TCP_CONGESTION, unpaced.data(), unpaced.size());
}

}  // namespace

struct Socket::Implementation {
  tcp::socket socket{socket_context()};
  std::string peer_name = "the client";
  std::stop_token stop;

  void prepare() {
    socket.non_blocking(true);
    socket.set_option(asio::socket_base::keep_alive(true));
    set_tcp_option(socket, TCP_NODELAY, 1);
  }

  [[nodiscard]] bool wait(short events, Clock::time_point deadline) {
    for (auto now = Clock::now(); now < deadline; now = Clock::now()) {
      if (stop.stop_requested()) throw Interrupted();
      const Clock::duration longest = stop.stop_possible() ? Clock::duration(moment) : 60s;
      if (becomes_ready(socket.native_handle(), events, std::min(deadline - now, longest))) return true;
    }
    return false;
  }

  /// Asio's own blocking connect has no time limit.
  asio::error_code connect(const tcp::endpoint& address) {
    socket = tcp::socket(socket_context(), address.protocol());
    prepare();
    // A slow signer may be silent for minutes, but a cut network is noticed within seconds.
    set_tcp_option(socket, TCP_KEEPIDLE, 2);
    set_tcp_option(socket, TCP_KEEPINTVL, 1);
    set_tcp_option(socket, TCP_USER_TIMEOUT, 6000);
    const int started = ::connect(socket.native_handle(), address.data(), static_cast<socklen_t>(address.size()));
    int result = started == 0 ? 0 : errno;
    if (result == EINPROGRESS) {
      if (!wait(POLLOUT, Clock::now() + 5s)) return asio::error::timed_out;
      socklen_t size = sizeof result;
      ::getsockopt(socket.native_handle(), SOL_SOCKET, SO_ERROR, &result, &size);
    }
    return {result, asio::system_category()};
  }

  /// After a read or write that moved nothing: waits until another is worth trying.
  void recover(const asio::error_code& error, short events, Clock::time_point deadline) {
    if (error == asio::error::eof) throw Disconnected(fmt::format("{} closed the connection", peer_name));
    if (error != asio::error::would_block && error != asio::error::interrupted) {
      throw Disconnected(fmt::format("lost {}: {}", peer_name, error.message()));
    }
    if (!wait(events, deadline)) throw Disconnected(fmt::format("{} does not answer", peer_name));
  }
};

std::string Endpoint::text() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port) : fmt::format("[{}]:{}", host, port);
}

Endpoint parse_endpoint(std::string_view text) {
  const std::string_view whole = trimmed(text);
  const std::size_t colon = whole.rfind(':');
  const auto port = parse_decimal(colon == std::string_view::npos ? "" : whole.substr(colon + 1));
  std::string_view host = whole.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.find('@') != std::string_view::npos) {
    throw InputError(fmt::format("an address is HOST:PORT, with no password; that goes in {}", password_variable));
  }
  if (!port || *port > UINT16_MAX || host.empty() || host.find('/') != std::string_view::npos) {
    throw InputError(
        fmt::format("'{}' is not HOST:PORT with a port up to 65535, such as 127.0.0.1:7379", printable(text)));
  }
  return {std::string(host), static_cast<std::uint16_t>(*port)};
}

Socket::Socket(std::unique_ptr<Implementation> implementation) : implementation_(std::move(implementation)) {}

Socket::Socket(const Endpoint& endpoint, std::string peer_name, std::stop_token stop)
    : implementation_(std::make_unique<Implementation>()) {
  implementation_->peer_name = std::move(peer_name);
  implementation_->stop = std::move(stop);
  asio::error_code error;
  for (const auto& result : resolve(endpoint, error)) {
    error = implementation_->connect(result.endpoint());
    if (!error) return;
  }
  throw Disconnected(fmt::format("cannot reach {}: {}", implementation_->peer_name, error.message()));
}

Socket::Socket(Socket&&) noexcept = default;
Socket& Socket::operator=(Socket&&) noexcept = default;
Socket::~Socket() = default;

std::size_t Socket::read_some(ByteSpan buffer, Clock::time_point deadline) {
  while (true) {
    if (implementation_->stop.stop_requested()) throw Interrupted();
    asio::error_code error;
    const std::size_t got = implementation_->socket.read_some(asio::buffer(buffer.data(), buffer.size()), error);
    if (!error) return got;
    implementation_->recover(error, POLLIN, deadline);
  }
}

void Socket::write(ByteView bytes, Clock::duration patience) {
  while (!bytes.empty()) {
    asio::error_code error;
    bytes = bytes.subspan(implementation_->socket.write_some(asio::buffer(bytes.data(), bytes.size()), error));
    if (error) implementation_->recover(error, POLLOUT, Clock::now() + patience);
  }
}

void Socket::finish_sending() {
  ::shutdown(implementation_->socket.native_handle(), SHUT_WR);
  Bytes ignored(std::size_t{1} << 16U);
  const auto deadline = Clock::now() + 1s;
  while (Clock::now() < deadline) read_some(ignored, deadline);
}

void Socket::cut() { ::shutdown(implementation_->socket.native_handle(), SHUT_RDWR); }

struct Listener::Implementation {
  tcp::acceptor acceptor;
};

Listener::Listener(const Endpoint& endpoint) {
  try {
    implementation_ = std::make_unique<Implementation>(Implementation{{socket_context(), listening_address(endpoint)}});
    implementation_->acceptor.non_blocking(true);
    if (implementation_->acceptor.local_endpoint().address().is_loopback()) stop_pacing(implementation_->acceptor);
  } catch (const std::system_error& error) {
    throw EnvironmentError(fmt::format("cannot listen on {}: {}", printable(endpoint.text()), error.code().message()));
  }
}

Listener::~Listener() = default;

Endpoint Listener::endpoint() const {
  const tcp::endpoint local = implementation_->acceptor.local_endpoint();
  return {local.address().to_string(), local.port()};
}

std::optional<Socket> Listener::accept() {
  if (!becomes_ready(implementation_->acceptor.native_handle(), POLLIN, moment)) return std::nullopt;
  try {
    auto accepted = std::make_unique<Socket::Implementation>();
    implementation_->acceptor.accept(accepted->socket);
    accepted->prepare();
    return Socket(std::move(accepted));
  } catch (const std::system_error&) {
    // The client left, or descriptors ran out for now; neither should end the service or make it spin.
    std::this_thread::sleep_for(1ms);
    return std::nullopt;
  }
}

void Listener::cut() { ::shutdown(implementation_->acceptor.native_handle(), SHUT_RDWR); }

bool is_loopback(const Endpoint& endpoint) { return listening_address(endpoint).address().is_loopback(); }

}  // namespace forsmith::oracle
