#pragma once

#include "attack/cost/subset.hpp"
#include "internal/analysis/few_time_key.hpp"
#include "schemes/scheme.hpp"
#include "schemes/sphincs_plus/digest.hpp"
