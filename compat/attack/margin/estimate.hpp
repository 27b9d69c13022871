#pragma once

#include "attack/cost/hash_counts.hpp"
#include "attack/cost/horst.hpp"
#include "attack/margin/margin.hpp"
#include "internal/analysis/estimate.hpp"
