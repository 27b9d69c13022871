#pragma once

#include "attack/few_time/key.hpp"
#include "internal/analysis/margin.hpp"
