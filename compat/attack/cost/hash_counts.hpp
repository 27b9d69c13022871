#pragma once

#include "internal/analysis/cost/hash_counts.hpp"
#include "schemes/sphincs256/parameters.hpp"
#include "schemes/sphincs_plus/parameters.hpp"
