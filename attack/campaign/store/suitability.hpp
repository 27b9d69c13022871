#pragma once

#include <string>
#include <vector>

#include "attack/campaign/store/address.hpp"

namespace forsmith {

/// Throws EnvironmentError if a user's Redis cannot be reached, is too old or may evict a campaign's keys. Returns
/// warnings about lesser risks.
[[nodiscard]] std::vector<std::string> check_redis(const RedisAddress& address);

}  // namespace forsmith
