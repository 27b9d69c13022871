#pragma once

#include "internal/analysis/cost/wots_chance.hpp"
#include "schemes/sphincs_plus/parameters.hpp"
