#pragma once

#include "attack/cost/hash_counts.hpp"
#include "internal/analysis/parameter_search.hpp"
