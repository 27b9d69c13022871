#pragma once

#include <string>
#include <vector>

#include "attack/campaign/store/store.hpp"

namespace forsmith {

/// Throws EnvironmentError if a user's Redis cannot be reached, is too old or may evict a campaign's keys. Returns
/// warnings about lesser risks.
[[nodiscard]] std::vector<std::string> check_redis(const RedisAddress& address);

/// Throws InputError if the server that keeps this campaign lacks `bytes` of room under its `maxmemory`, and
/// EnvironmentError if it may evict keys. On a Cluster that is the node with the campaign's slot. A server that does
/// not allow INFO passes.
void check_redis_room(const CampaignAddress& address, double bytes);

}  // namespace forsmith
