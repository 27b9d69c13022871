#pragma once

#include "internal/analysis/cost/plan.hpp"

namespace forsmith {

using AttackPlan = Forecast;

}  // namespace forsmith
