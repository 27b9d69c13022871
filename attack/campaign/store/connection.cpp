#include "attack/campaign/store/connection.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <hiredis.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <array>

#include "oracle/protocol.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr timeval connect_patience{5, 0};
constexpr timeval reply_patience{20, 0};

redisContext* connect_to(const RedisAddress& address) {
  if (address.socket.empty()) {
    return redisConnectWithTimeout(address.endpoint.host.c_str(), address.endpoint.port, connect_patience);
  }
  // A socket's path may have only 107 bytes, so go through a descriptor of its folder.
  const std::filesystem::path parent = std::filesystem::absolute(address.socket).parent_path();
  const FileDescriptor folder(::open(parent.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  const std::string path = folder ? fmt::format("/proc/self/fd/{}/{}", folder.get(), address.socket.filename().string())
                                  : address.socket.string();
  return redisConnectUnixWithTimeout(path.c_str(), connect_patience);
}

[[noreturn]] void throw_unexpected_reply() { throw EnvironmentError("the campaign's keys in Redis are damaged"); }

std::string_view advice_for(std::string_view error) {
  if (error.starts_with("NOAUTH")) return "; put the password in the URL or in FORSMITH_REDIS_PASSWORD";
  if (error.starts_with("OOM")) return "; raise its maxmemory, or start anew with a lower --memory";
  if (error.starts_with("MISCONF")) return "; its disk may be full";
  return "";
}

}  // namespace

bool RedisReply::is_nil() const { return reply_->type == REDIS_REPLY_NIL; }

std::string_view RedisReply::text() const {
  if (reply_->type != REDIS_REPLY_STRING && reply_->type != REDIS_REPLY_STATUS) throw_unexpected_reply();
  return {reply_->str, reply_->len};
}

std::uint64_t RedisReply::number() const {
  if (reply_->type == REDIS_REPLY_INTEGER) return static_cast<std::uint64_t>(reply_->integer);
  const auto value = oracle::parse_decimal(text());
  if (!value) throw_unexpected_reply();
  return *value;
}

std::size_t RedisReply::size() const { return reply_->type == REDIS_REPLY_ARRAY ? reply_->elements : 0; }

RedisReply RedisReply::operator[](std::size_t index) const {
  if (index >= size()) throw_unexpected_reply();
  return RedisReply({reply_, reply_->element[index]});
}

void RedisConnection::Close::operator()(redisContext* context) const { redisFree(context); }

RedisConnection::RedisConnection(const RedisAddress& address)
    : name_("Redis at " + printable(address.text(), 300)), context_(connect_to(address)) {
  if (!context_) throw std::bad_alloc();
  if (context_->err != 0) throw Disconnected(fmt::format("cannot reach {}: {}", name_, context_->errstr));
  redisSetTimeout(context_.get(), reply_patience);
  if (address.socket.empty()) {
    // So that a cut network is noticed well before a slow reply would be.
    constexpr int milliseconds = 6000;
    ::setsockopt(context_->fd, IPPROTO_TCP, TCP_USER_TIMEOUT, &milliseconds, sizeof milliseconds);
  }
  if (!address.password.empty()) {
    const bool admitted = address.user.empty() ? try_run({"AUTH", address.password}).has_value()
                                               : try_run({"AUTH", address.user, address.password}).has_value();
    if (!admitted) throw EnvironmentError(fmt::format("{} refused the user name or the password", name_));
  }
  if (address.database != 0) run({"SELECT", std::to_string(address.database)});
}

std::shared_ptr<const redisReply> RedisConnection::exchange(const Arguments& arguments) {
  std::vector<const char*> starts;
  std::vector<std::size_t> sizes;
  for (const std::string_view argument : arguments) {
    starts.push_back(argument.empty() ? "" : argument.data());
    sizes.push_back(argument.size());
  }
  void* const reply = redisCommandArgv(context_.get(), static_cast<int>(starts.size()), starts.data(), sizes.data());
  if (reply != nullptr) return {static_cast<redisReply*>(reply), freeReplyObject};
  if (context_->err == REDIS_ERR_PROTOCOL)
    throw EnvironmentError(fmt::format("{} does not speak Redis's protocol", name_));
  throw Disconnected(fmt::format("lost {}: {}", name_, context_->errstr));
}

RedisReply RedisConnection::run(const Arguments& arguments) {
  const std::shared_ptr<const redisReply> reply = exchange(arguments);
  if (reply->type != REDIS_REPLY_ERROR) return RedisReply(reply);
  const std::string_view error(reply->str, reply->len);
  const std::string message =
      fmt::format("{} refused {}: {}{}", name_, arguments.front(), printable(error, 200), advice_for(error));
  for (const std::string_view passing : {"LOADING", "BUSY", "NOGROUP"}) {
    if (error.starts_with(passing)) throw Disconnected(message);
  }
  throw EnvironmentError(message);
}

std::optional<RedisReply> RedisConnection::try_run(const Arguments& arguments) {
  const std::shared_ptr<const redisReply> reply = exchange(arguments);
  return reply->type == REDIS_REPLY_ERROR ? std::nullopt : std::optional(RedisReply(reply));
}

}  // namespace forsmith
