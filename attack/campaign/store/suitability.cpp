#include "attack/campaign/store/suitability.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "attack/campaign/store/connection.hpp"
#include "oracle/protocol.hpp"
#include "support/quantity.hpp"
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

void refuse_eviction(const RedisConnection& redis, std::string_view info) {
  const std::string_view policy = info_field(info, "maxmemory_policy");
  if (policy.starts_with("allkeys") && info_field(info, "maxmemory") != "0") {
    throw EnvironmentError(
        fmt::format("{} may evict the campaign's keys: its maxmemory-policy is {}; set it to noeviction", redis.name(),
                    printable(policy)));
  }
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
  refuse_eviction(redis, info);
  if (info_field(info, "aof_enabled") == "1") return {};
  return {
      fmt::format("{} has no append-only persistence, so a restart of it loses the campaign's progress", redis.name())};
}

void check_redis_room(const CampaignAddress& address, double bytes) {
  RedisConnection redis(address.redis);
  // Asking for one of its keys leads to the campaign's node of a Cluster.
  redis.run({"EXISTS", campaign_key_prefix(address.name) + "definition"});
  const std::optional<RedisReply> reply = redis.try_run({"INFO", "memory"});
  if (!reply) return;
  refuse_eviction(redis, reply->text());
  const auto field = [&](std::string_view name) {
    return static_cast<double>(oracle::parse_decimal(info_field(reply->text(), name)).value_or(0));
  };
  const double limit = field("maxmemory");
  // Redis leaves the buffers of its log and its replicas out of the count.
  const double room = std::max(0.0, limit - field("used_memory") + field("mem_not_counted_for_evict"));
  if (limit == 0 || bytes <= room) return;
  throw InputError(
      fmt::format("the campaign needs about {} in {}, which has {} left under its maxmemory of {}; raise that, delete "
                  "another campaign, or lower `memory_bytes`",
                  format_size(bytes), redis.name(), format_size(room), format_size(limit)));
}

}  // namespace forsmith
