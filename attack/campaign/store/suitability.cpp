#include "attack/campaign/store/suitability.hpp"

#include <fmt/format.h>

#include "attack/campaign/store/connection.hpp"
#include "oracle/protocol.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

std::string_view info_field(std::string_view info, std::string_view name) {
  for (const std::string_view line : split(info, '\n')) {
    if (line.starts_with(name) && line.substr(name.size()).starts_with(':'))
      return trimmed(line.substr(name.size() + 1));
  }
  return "";
}

bool is_before_redis_6_2(std::string_view version) {
  const std::vector<std::string_view> parts = split(version, '.');
  return parts.size() > 1 &&
         std::pair(oracle::parse_decimal(parts[0]).value_or(0), oracle::parse_decimal(parts[1]).value_or(0)) <
             std::pair<std::uint64_t, std::uint64_t>(6, 2);
}

}  // namespace

std::vector<std::string> check_redis(const RedisAddress& address) {
  RedisConnection redis(address);
  redis.run({"EVAL", "return 1", "0"});
  const std::optional<RedisReply> reply = redis.try_run({"INFO"});
  if (!reply)
    return {fmt::format("{} does not allow INFO, so its eviction policy and persistence are unchecked", redis.name())};

  const std::string_view info = reply->text();
  if (const std::string_view version = info_field(info, "redis_version"); is_before_redis_6_2(version)) {
    throw EnvironmentError(
        fmt::format("{} is version {}, but campaigns need 6.2 or later", redis.name(), printable(version)));
  }
  const std::string_view policy = info_field(info, "maxmemory_policy");
  if (policy.starts_with("allkeys") && info_field(info, "maxmemory") != "0") {
    throw EnvironmentError(
        fmt::format("{} may evict the campaign's keys: its maxmemory-policy is {}; set it to noeviction", redis.name(),
                    printable(policy)));
  }
  if (info_field(info, "aof_enabled") == "1") return {};
  return {
      fmt::format("{} has no append-only persistence, so a restart of it loses the campaign's progress", redis.name())};
}

}  // namespace forsmith
