#pragma once

#include "attack/cost/plan.hpp"
#include "attack/cost/subset.hpp"
#include "internal/analysis/cost/grind.hpp"

namespace forsmith {

using GrindPlan = Forecast;

}  // namespace forsmith
