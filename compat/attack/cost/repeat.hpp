#pragma once

#include "attack/cost/patched.hpp"
#include "attack/cost/plan.hpp"
#include "internal/analysis/cost/repeat.hpp"
