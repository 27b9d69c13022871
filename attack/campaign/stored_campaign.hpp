#pragma once

#include <optional>

#include "attack/campaign/folder.hpp"
#include "attack/campaign/servers/private_redis.hpp"
#include "attack/campaign/store/store.hpp"

namespace forsmith {

/// Makes the records of a folder's campaign readable. If they are in a private Redis that no run has started, it starts
/// that, and holds the folder meanwhile.
class StoredCampaign {
 public:
  /// Throws InputError if the folder has no campaign.
  explicit StoredCampaign(const std::filesystem::path& folder);

  [[nodiscard]] const CampaignAddress& address() const { return address_; }

 private:
  CampaignFolder folder_;
  std::optional<PrivateRedis> redis_;
  CampaignAddress address_;
};

}  // namespace forsmith
