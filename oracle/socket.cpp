#include "oracle/socket.hpp"

#include <fmt/format.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <thread>

#include "oracle/protocol.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/unresponsive.hpp"
#include "support/work_watch.hpp"

namespace forsmith::oracle {
namespace {

using namespace std::chrono_literals;

/// How long a wait may go on before it looks for a request to stop.
constexpr auto moment = 50ms;
constexpr int socket_flags = SOCK_NONBLOCK | SOCK_CLOEXEC;

std::string socket_error_text(int number) { return std::generic_category().message(number); }

bool becomes_ready(const FileDescriptor& socket, short events, Clock::duration within) {
  pollfd watched{socket.get(), events, 0};
  return ::poll(&watched, 1, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(within).count())) > 0;
}

void set_socket_option(const FileDescriptor& socket, int level, int name, int value) {
  ::setsockopt(socket.get(), level, name, &value, sizeof value);
}

/// The addresses that a host name has. There are none if the name is unknown, and then `failure` says why.
class ResolvedAddresses {
 public:
  explicit ResolvedAddresses(const Endpoint& endpoint) {
    addrinfo hints{};
    hints.ai_flags = AI_NUMERICSERV;
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* found = nullptr;
    status_ = ::getaddrinfo(endpoint.host.c_str(), std::to_string(endpoint.port).c_str(), &hints, &found);
    list_.reset(found);
  }

  [[nodiscard]] const addrinfo* first() const { return list_.get(); }
  [[nodiscard]] std::string failure() const { return ::gai_strerror(status_); }

  /// The IPv4 address if there is one, since that is where most clients look for "localhost".
  [[nodiscard]] const addrinfo& for_listening(const Endpoint& endpoint) const {
    if (!list_) throw InputError(fmt::format("cannot listen on {}: {}", printable(endpoint.text()), failure()));
    for (const addrinfo* address = first(); address != nullptr; address = address->ai_next) {
      if (address->ai_family == AF_INET) return *address;
    }
    return *first();
  }

 private:
  std::unique_ptr<addrinfo, void (*)(addrinfo*)> list_{nullptr, ::freeaddrinfo};
  int status_ = 0;
};

Endpoint numeric_endpoint(const sockaddr* address, socklen_t size) {
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  ::getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(), NI_NUMERICHOST | NI_NUMERICSERV);
  return {host.data(), static_cast<std::uint16_t>(parse_decimal(port.data()).value_or(0))};
}

bool is_loopback_address(const addrinfo& address) {
  const std::string host = numeric_endpoint(address.ai_addr, address.ai_addrlen).host;
  return host.starts_with("127.") || host == "::1";
}

}  // namespace

struct Socket::Implementation {
  FileDescriptor socket;
  std::string peer_name = "the client";
  std::stop_token stop{};

  void set_options() const {
    set_socket_option(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_socket_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
  }

  [[nodiscard]] bool wait(short events, Clock::time_point deadline) const {
    for (auto now = Clock::now(); now < deadline; now = Clock::now()) {
      if (stop.stop_requested()) throw Interrupted();
      WorkWatch::check();
      const Clock::duration longest =
          stop.stop_possible() || WorkWatch::current() != nullptr ? Clock::duration(moment) : 60s;
      if (becomes_ready(socket, events, std::min(deadline - now, longest))) return true;
    }
    return false;
  }

  /// Returns 0, or the `errno` of the failure.
  int connect(const addrinfo& address) {
    socket = FileDescriptor(::socket(address.ai_family, SOCK_STREAM | socket_flags, 0));
    if (!socket) return errno;
    set_options();
    // A slow signer may be silent for minutes, but a cut network is noticed within seconds.
    set_socket_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, 2);
    set_socket_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, 1);
    set_socket_option(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, 6000);
    int result = ::connect(socket.get(), address.ai_addr, address.ai_addrlen) == 0 ? 0 : errno;
    if (result == EINPROGRESS) {
      if (!wait(POLLOUT, Clock::now() + 5s)) return ETIMEDOUT;
      socklen_t size = sizeof result;
      ::getsockopt(socket.get(), SOL_SOCKET, SO_ERROR, &result, &size);
    }
    return result;
  }

  /// After a read or write that failed with `error`: waits until another is worth trying.
  void recover(int error, short events, Clock::time_point deadline) const {
    if (error != EAGAIN && error != EINTR) {
      throw Disconnected(fmt::format("lost {}: {}", peer_name, socket_error_text(error)));
    }
    const Clock::time_point silent_since = Clock::now();
    if (!wait(events, deadline)) throw Unresponsive(fmt::format("{} does not answer", peer_name), silent_since);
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
  const ResolvedAddresses addresses(endpoint);
  std::string failure = addresses.failure();
  for (const addrinfo* address = addresses.first(); address != nullptr; address = address->ai_next) {
    const int error = implementation_->connect(*address);
    if (error == 0) return;
    failure = socket_error_text(error);
  }
  throw Disconnected(fmt::format("cannot reach {}: {}", implementation_->peer_name, failure));
}

Socket::Socket(Socket&&) noexcept = default;
Socket& Socket::operator=(Socket&&) noexcept = default;
Socket::~Socket() = default;

bool Socket::becomes_readable(Clock::time_point deadline) { return implementation_->wait(POLLIN, deadline); }

void Socket::require_peer() const {
  if (becomes_ready(implementation_->socket, POLLRDHUP, {})) {
    throw Disconnected(fmt::format("{} closed the connection", implementation_->peer_name));
  }
}

std::size_t Socket::read_some(ByteSpan buffer, Clock::time_point deadline) {
  while (true) {
    if (implementation_->stop.stop_requested()) throw Interrupted();
    const ssize_t got = ::recv(implementation_->socket.get(), buffer.data(), buffer.size(), 0);
    if (got > 0) return static_cast<std::size_t>(got);
    if (got == 0) throw Disconnected(fmt::format("{} closed the connection", implementation_->peer_name));
    implementation_->recover(errno, POLLIN, deadline);
  }
}

void Socket::write(ByteView bytes, Clock::duration patience) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(implementation_->socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    const int error = errno;
    if (sent < 0) {
      implementation_->recover(error, POLLOUT, Clock::now() + patience);
    } else {
      bytes = bytes.subspan(static_cast<std::size_t>(sent));
    }
  }
}

void Socket::finish_sending() {
  ::shutdown(implementation_->socket.get(), SHUT_WR);
  Bytes ignored(std::size_t{1} << 16U);
  const auto deadline = Clock::now() + 1s;
  while (Clock::now() < deadline) read_some(ignored, deadline);
}

void Socket::cut() { ::shutdown(implementation_->socket.get(), SHUT_RDWR); }

Listener::Listener(const Endpoint& endpoint) {
  const ResolvedAddresses addresses(endpoint);
  const addrinfo& address = addresses.for_listening(endpoint);
  socket_ = FileDescriptor(::socket(address.ai_family, SOCK_STREAM | socket_flags, 0));
  if (socket_) set_socket_option(socket_, SOL_SOCKET, SO_REUSEADDR, 1);
  if (!socket_ || ::bind(socket_.get(), address.ai_addr, address.ai_addrlen) != 0 ||
      ::listen(socket_.get(), SOMAXCONN) != 0) {
    const std::string cause = socket_error_text(errno);
    throw EnvironmentError(fmt::format("cannot listen on {}: {}", printable(endpoint.text()), cause));
  }
  if (is_loopback_address(address)) {
    // The BBR congestion control paces packets with timers, which take CPU time from hashing. On loopback pacing gains
    // nothing, so Reno is used instead.
    constexpr std::string_view unpaced = "reno";
    ::setsockopt(socket_.get(), IPPROTO_TCP, TCP_CONGESTION, unpaced.data(), unpaced.size());
  }
}

Endpoint Listener::endpoint() const {
  sockaddr_storage storage{};
  auto* const address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  ::getsockname(socket_.get(), address, &size);
  return numeric_endpoint(address, size);
}

std::optional<Socket> Listener::accept() {
  if (!becomes_ready(socket_, POLLIN, moment)) return std::nullopt;
  auto accepted = std::make_unique<Socket::Implementation>();
  accepted->socket = FileDescriptor(::accept4(socket_.get(), nullptr, nullptr, socket_flags));
  if (!accepted->socket) {
    // The client left, or descriptors ran out for now; neither should end the service or make it spin.
    std::this_thread::sleep_for(1ms);
    return std::nullopt;
  }
  accepted->set_options();
  return Socket(std::move(accepted));
}

void Listener::cut() { ::shutdown(socket_.get(), SHUT_RDWR); }

bool is_loopback(const Endpoint& endpoint) {
  return is_loopback_address(ResolvedAddresses(endpoint).for_listening(endpoint));
}

}  // namespace forsmith::oracle
