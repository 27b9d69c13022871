#pragma once

#include "attack/campaign/coordinator.hpp"
#include "internal/attack/campaign/leader_lease.hpp"

namespace forsmith {

class Lead : public LeaderLease {
 public:
  Lead(CampaignStore& store, const CampaignOptions& options, std::string member)
      : LeaderLease(store, options.request(), options.wanted, std::move(member)) {}
};

}  // namespace forsmith
