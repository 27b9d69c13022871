#pragma once

#include "attack/campaign/coordinator.hpp"
#include "attack/servers/private_redis.hpp"
#include "internal/experiments/laboratory.hpp"
#include "oracle/server.hpp"

namespace forsmith {

using Trial = LabCampaign;
using TrialResult = LabResult;

}  // namespace forsmith
