#pragma once

#include "attack/cost/grind.hpp"
#include "internal/analysis/cost/horst.hpp"
