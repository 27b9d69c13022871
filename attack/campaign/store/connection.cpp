#include "attack/campaign/store/connection.hpp"

#include <fmt/format.h>
#include <hiredis.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "oracle/protocol.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

[[noreturn]] void throw_unexpected_reply() { throw EnvironmentError("the campaign's keys in Redis are damaged"); }

/// Empty unless the reply is an error.
std::string_view error_in(const redisReply& reply) {
  return reply.type == REDIS_REPLY_ERROR ? std::string_view(reply.str, reply.len) : "";
}

/// Redis 6 puts the code of an error inside a script after a dash, behind its own words.
bool has_error_code(std::string_view error, std::string_view code) {
  return error.starts_with(code) || error.find(fmt::format(" -{}", code)) != std::string_view::npos;
}

bool is_passing_error(std::string_view error) {
  // NOGROUP means that the campaign's keys have gone, which the next session finds out.
  constexpr std::array<std::string_view, 12> codes = {
      "LOADING",  "BUSY",        "NOGROUP",   "READONLY", "NOREPLICAS", "MASTERDOWN",
      "TRYAGAIN", "CLUSTERDOWN", "UNBLOCKED", "ASK ",     "MOVED ",     "ERR max number of clients"};
  return std::ranges::any_of(codes, [error](std::string_view code) { return has_error_code(error, code); });
}

std::string_view advice_for(std::string_view error) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> advice = {{
      {"NOAUTH", "; put the password in the URL or in FORSMITH_REDIS_PASSWORD"},
      {"NOPERM", "; docs/redis.md has the ACL that a campaign needs"},
      {"OOM", "; raise its maxmemory, or delete a campaign and start anew with a lower `memory_bytes`"},
      {"MISCONF", "; its disk may be full"},
      {"READONLY", "; if a failover is possible, list every server in the URL"},
      {"CROSSSLOT", "; on a Cluster, a campaign's name may not start with a closing brace"},
  }};
  const auto* const found =
      std::ranges::find_if(advice, [error](const auto& entry) { return has_error_code(error, entry.first); });
  return found == advice.end() ? "" : found->second;
}

/// The node in "MOVED SLOT HOST:PORT". An empty host means that of the node that answered.
std::optional<oracle::Endpoint> moved_to(std::string_view error, const oracle::Endpoint& asked) {
  const std::size_t colon = error.rfind(':');
  if (!error.starts_with("MOVED ") || colon == std::string_view::npos) return std::nullopt;
  const std::size_t start = error.rfind(' ', colon) + 1;
  const std::optional<std::uint64_t> port = oracle::parse_decimal(error.substr(colon + 1));
  if (!port || *port > UINT16_MAX) return std::nullopt;
  const std::string host(error.substr(start, colon - start));
  return oracle::Endpoint{host.empty() ? asked.host : host, static_cast<std::uint16_t>(*port)};
}

/// HELLO needs no permission, unlike ROLE and INFO. A Cluster's replica redirects, so it is as good as a primary.
bool is_plain_replica(const RedisReply& hello) {
  std::string_view role;
  std::string_view mode;
  for (std::size_t i = 0; i + 1 < hello.size(); i += 2) {
    if (hello[i].text() == "role") role = hello[i + 1].text();
    if (hello[i].text() == "mode") mode = hello[i + 1].text();
  }
  return role == "replica" && mode != "cluster";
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

RedisConnection::RedisConnection(const RedisAddress& address)
    : address_(address), name_("Redis at " + printable(address.text(), 300)) {
  connect_to_primary();
}

void RedisConnection::connect_to_primary() {
  if (address_.alternatives.empty()) {
    connect(address_.endpoint, address_.socket);
    return;
  }
  std::vector<oracle::Endpoint> servers = address_.alternatives;
  servers.insert(servers.begin(), address_.endpoint);
  std::stable_partition(servers.begin(), servers.end(), std::not_fn(RedisChannel::is_silent));
  std::exception_ptr unreachable;
  for (const oracle::Endpoint& server : servers) {
    try {
      connect(server, {});
      const std::shared_ptr<const redisReply> hello = channel_->exchange({"HELLO"});
      check_for_outage(*hello, "HELLO");
      if (!is_plain_replica(RedisReply(hello))) return;
    } catch (const Disconnected&) {
      unreachable = std::current_exception();
    }
  }
  if (unreachable) std::rethrow_exception(unreachable);
  throw Disconnected(fmt::format("{} has only replicas, and no primary", name_));
}

void RedisConnection::connect(const oracle::Endpoint& endpoint, const std::filesystem::path& socket) {
  RedisChannel channel(endpoint, socket, name_);
  log_in(channel);
  channel_ = std::move(channel);
  ++connections_made_;
}

void RedisConnection::log_in(RedisChannel& channel) const {
  const auto require = [&](const Arguments& command) {
    const std::shared_ptr<const redisReply> reply = channel.exchange(command);
    check_for_outage(*reply, command.front());
    if (error_in(*reply).empty()) return;
    const bool is_wrong = error_in(*reply).starts_with("WRONGPASS");
    throw EnvironmentError(refusal(*reply, is_wrong ? "the user name or the password" : command.front()));
  };
  // A user without a password must log in too, or it would run as `default`.
  if (!address_.user.empty()) {
    require({"AUTH", address_.user, address_.password});
  } else if (!address_.password.empty()) {
    require({"AUTH", address_.password});
  }
  if (address_.database != 0) require({"SELECT", std::to_string(address_.database)});
}

std::string RedisConnection::refusal(const redisReply& reply, std::string_view what) const {
  // A server that does not know a command repeats its arguments, which may hold the password.
  const std::string_view error = error_in(reply).substr(0, error_in(reply).find(", with args beginning"));
  return fmt::format("{} refused {}: {}{}", name_, what, printable(error, 200), advice_for(error));
}

void RedisConnection::check_for_outage(const redisReply& reply, std::string_view command) const {
  const std::string_view error = error_in(reply);
  if (!error.empty() && is_passing_error(error)) throw Disconnected(refusal(reply, command));
}

std::shared_ptr<const redisReply> RedisConnection::exchange(const Arguments& arguments) {
  constexpr int most_redirections = 5;
  if (failure_) std::rethrow_exception(failure_);
  std::shared_ptr<const redisReply> reply;
  try {
    if (channel_->was_closed_while_idle()) connect_to_primary();
    reply = channel_->exchange(arguments);
    for (int i = 0; i < most_redirections; ++i) {
      const std::optional<oracle::Endpoint> owner = moved_to(error_in(*reply), channel_->endpoint());
      if (!owner) break;
      connect(*owner, {});
      reply = channel_->exchange(arguments);
    }
  } catch (...) {
    failure_ = std::current_exception();
    channel_.reset();
    throw;
  }
  check_for_outage(*reply, arguments.front());
  return reply;
}

RedisReply RedisConnection::run(const Arguments& arguments) {
  const std::shared_ptr<const redisReply> reply = exchange(arguments);
  if (reply->type == REDIS_REPLY_ERROR) throw EnvironmentError(refusal(*reply, arguments.front()));
  return RedisReply(reply);
}

std::optional<RedisReply> RedisConnection::try_run(const Arguments& arguments) {
  const std::shared_ptr<const redisReply> reply = exchange(arguments);
  return reply->type == REDIS_REPLY_ERROR ? std::nullopt : std::optional(RedisReply(reply));
}

}  // namespace forsmith
