#pragma once

#include "attack/campaign/definition.hpp"
#include "attack/catalogue.hpp"
#include "attack/redis/store.hpp"
#include "internal/attack/campaign/state.hpp"

namespace forsmith {

using Replica = CampaignState;

}  // namespace forsmith
