#include "attack/campaign/stored_campaign.hpp"

#include <fmt/format.h>

#include "support/file_lock.hpp"

namespace forsmith {

StoredCampaign::StoredCampaign(const std::filesystem::path& folder) : folder_(folder) {
  const std::optional<FolderEntry> entry = folder_.entry();
  if (!entry) throw InputError(fmt::format("there is no campaign in {}", quoted_path(folder)));
  address_.name = entry->campaign;
  if (!entry->redis.empty()) {
    address_.redis = parse_redis_url(entry->redis);
  } else if (is_locked(folder / "lock")) {
    address_.redis.socket = std::filesystem::absolute(folder) / "redis.sock";
  } else if (std::filesystem::exists(folder / "redis")) {
    folder_.lock();
    address_.redis = redis_.emplace(folder, PrivateRedis::Storage::durable).address();
  } else {
    throw EnvironmentError(
        fmt::format("the campaign's records are gone: there is no {}", quoted_path(folder / "redis")));
  }
}

}  // namespace forsmith
