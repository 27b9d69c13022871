#pragma once

#include "attack/cost/subset.hpp"
#include "internal/analysis/cost/splice.hpp"
