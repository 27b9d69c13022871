#pragma once

#include "attack/cost/plan.hpp"
#include "internal/analysis/cost_model.hpp"
#include "schemes/scheme.hpp"
