#include "attack/campaign/store/channel.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <hiredis.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <map>
#include <mutex>
#include <optional>
#include <system_error>

#include "support/files.hpp"
#include "support/unresponsive.hpp"
#include "support/work_watch.hpp"

namespace forsmith {
namespace {

/// The servers that a channel has given up on and that have not answered since, with the time when each fell silent.
class SilentServers {
 public:
  [[nodiscard]] std::optional<Clock::time_point> since(const std::string& server) {
    const std::scoped_lock lock(mutex_);
    const auto found = since_.find(server);
    return found == since_.end() ? std::nullopt : std::optional(found->second);
  }
  void add(const std::string& server, Clock::time_point time) {
    const std::scoped_lock lock(mutex_);
    since_.try_emplace(server, time);
  }
  void remove(const std::string& server) {
    const std::scoped_lock lock(mutex_);
    since_.erase(server);
  }

 private:
  std::mutex mutex_;
  std::map<std::string, Clock::time_point> since_;
};

SilentServers& silent_servers() {
  static SilentServers servers;
  return servers;
}

std::chrono::milliseconds patience_with_redis(bool known_to_be_silent) {
  using namespace std::chrono_literals;
  if (WorkWatch::wants_to_stop()) return known_to_be_silent ? 50ms : 1s;
  return known_to_be_silent ? 1s : 10s;
}

redisContext* begin_unix_connection(const std::filesystem::path& socket) {
  // A socket's path may have only 107 bytes, so go through a descriptor of its folder.
  const std::filesystem::path parent = std::filesystem::absolute(socket).parent_path();
  const FileDescriptor folder(::open(parent.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  const std::string path =
      folder ? fmt::format("/proc/self/fd/{}/{}", folder.get(), socket.filename().string()) : socket.string();
  return redisConnectUnixNonBlock(path.c_str());
}

bool is_ready(int socket, short event, int milliseconds) {
  pollfd wanted{socket, event, 0};
  return ::poll(&wanted, 1, milliseconds) > 0;
}

void append_bulk_string(std::string& request, std::string_view text) {
  request.append("$").append(std::to_string(text.size())).append("\r\n").append(text).append("\r\n");
}

}  // namespace

void RedisChannel::Close::operator()(redisContext* context) const { redisFree(context); }

RedisChannel::RedisChannel(const oracle::Endpoint& endpoint, const std::filesystem::path& socket, std::string name)
    : endpoint_(endpoint),
      name_(std::move(name)),
      server_(socket.empty() ? endpoint.text() : socket.string()),
      context_(socket.empty() ? redisConnectNonBlock(endpoint.host.c_str(), endpoint.port)
                              : begin_unix_connection(socket)) {
  if (!context_) throw std::bad_alloc();
  if (context_->err != 0) throw Disconnected(fmt::format("cannot reach {}: {}", name_, context_->errstr));
  if (!socket.empty()) return;

  // With this, a cut network is noticed well before a slow reply would be.
  constexpr int milliseconds = 6000;
  ::setsockopt(context_->fd, IPPROTO_TCP, TCP_USER_TIMEOUT, &milliseconds, sizeof milliseconds);
  await(POLLOUT);
  int failure = 0;
  socklen_t size = sizeof failure;
  ::getsockopt(context_->fd, SOL_SOCKET, SO_ERROR, &failure, &size);
  if (failure != 0) {
    throw Disconnected(fmt::format("cannot reach {}: {}", name_, std::generic_category().message(failure)));
  }
}

bool RedisChannel::is_silent(const oracle::Endpoint& server) {
  return silent_servers().since(server.text()).has_value();
}

bool RedisChannel::was_closed_while_idle() const {
  // Redis counts its `timeout` in whole seconds, and sends nothing unasked.
  return Clock::now() - last_used_ > std::chrono::milliseconds(900) && is_ready(context_->fd, POLLIN, 0);
}

void RedisChannel::await(short event) {
  constexpr int milliseconds_between_checks = 50;
  const Clock::time_point began = Clock::now();
  // Silence is counted in waits that ran out, so that it leaves out any time when this process itself was stopped.
  for (std::chrono::milliseconds silence{0}; !is_ready(context_->fd, event, milliseconds_between_checks);) {
    silence += std::chrono::milliseconds(milliseconds_between_checks);
    const std::optional<Clock::time_point> since = silent_servers().since(server_);
    if (silence < patience_with_redis(since.has_value())) continue;
    silent_servers().add(server_, began);
    throw Unresponsive(fmt::format("{} does not answer", name_), since.value_or(began));
  }
}

void RedisChannel::send(std::string_view request) {
  while (!request.empty()) {
    const ssize_t sent = ::send(context_->fd, request.data(), request.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      request.remove_prefix(static_cast<std::size_t>(sent));
    } else if (errno == EAGAIN || errno == EINTR) {
      await(POLLOUT);
    } else {
      // The server has hung up. Reading tells why, if it gave a reason.
      return;
    }
  }
}

std::shared_ptr<const redisReply> RedisChannel::receive() {
  std::array<char, 1U << 16U> buffer;
  void* reply = nullptr;
  while (reply == nullptr) {
    await(POLLIN);
    const ssize_t size = ::recv(context_->fd, buffer.data(), buffer.size(), 0);
    if (size < 0 && (errno == EAGAIN || errno == EINTR)) continue;
    if (size <= 0) {
      const std::string cause = size == 0 ? "it closed the connection" : std::generic_category().message(errno);
      throw Disconnected(fmt::format("lost {}: {}", name_, cause));
    }
    if (redisReaderFeed(context_->reader, buffer.data(), static_cast<std::size_t>(size)) != REDIS_OK ||
        redisReaderGetReply(context_->reader, &reply) != REDIS_OK) {
      if (context_->reader->err == REDIS_ERR_OOM) throw std::bad_alloc();
      throw EnvironmentError(fmt::format("{} does not speak Redis's protocol", name_));
    }
  }
  return {static_cast<redisReply*>(reply), freeReplyObject};
}

std::shared_ptr<const redisReply> RedisChannel::exchange(const std::vector<std::string_view>& arguments) {
  // hiredis's own sending raises SIGPIPE, and moves the rest of a long request after each partial write.
  std::string request = fmt::format("*{}\r\n", arguments.size());
  for (const std::string_view argument : arguments) append_bulk_string(request, argument);
  send(request);
  std::shared_ptr<const redisReply> reply = receive();
  last_used_ = Clock::now();
  silent_servers().remove(server_);
  return reply;
}

}  // namespace forsmith
