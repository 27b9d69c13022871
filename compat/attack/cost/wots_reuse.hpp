#pragma once

#include "attack/cost/mixture.hpp"
#include "attack/cost/patched.hpp"
#include "attack/cost/plan.hpp"
#include "attack/cost/wots_chance.hpp"
#include "internal/analysis/cost/wots_reuse.hpp"
