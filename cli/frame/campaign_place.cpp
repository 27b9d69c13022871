#include "cli/frame/campaign_place.hpp"

namespace forsmith::cli {

void CampaignPlace::declare(Options& options) {
  options.add("--dir DIR", folder, "The campaign's folder").excludes("--redis");
  options.add("--redis URL", redis, "The campaign's Redis").needs("--campaign");
  options.add("--campaign NAME", name, "Its name there").needs("--redis");
}

void CampaignPlace::require() const {
  if (!redis && !folder) throw InputError("name a campaign with --dir, or with --redis and --campaign");
}

CampaignAddress CampaignPlace::open() {
  require();
  if (redis) return {parse_redis_url(*redis), name};
  return stored_.emplace(folder.value()).address();
}

}  // namespace forsmith::cli
