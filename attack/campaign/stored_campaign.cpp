#include "attack/campaign/stored_campaign.hpp"

#include <fmt/format.h>

namespace forsmith {

StoredCampaign::StoredCampaign(const std::filesystem::path& folder) : folder_(folder) {
  const std::optional<FolderEntry> entry = folder_.entry();
  if (!entry) throw InputError(fmt::format("there is no campaign in {}", quoted_path(folder)));
  address_.name = entry->campaign;
  if (!entry->redis.empty()) {
    address_.redis = parse_redis_url(entry->redis);
  } else if (folder_.is_held_by_another()) {
    address_.redis = PrivateRedis::address_in(folder);
  } else if (std::filesystem::exists(PrivateRedis::data_in(folder))) {
    folder_.lock();
    address_.redis = redis_.emplace(folder, PrivateRedis::Storage::durable).address();
  } else {
    throw EnvironmentError(
        fmt::format("the campaign's records are gone: there is no {}", quoted_path(PrivateRedis::data_in(folder))));
  }
}

}  // namespace forsmith
