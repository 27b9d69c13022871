#pragma once

#include "attack/attack.hpp"
#include "attack/cost_model.hpp"
#include "internal/attack/registry.hpp"

namespace forsmith {

using Prospect = Applicability;

}  // namespace forsmith
