#pragma once

#include "attack/few_time/key.hpp"
#include "internal/attack/grind/coverage.hpp"
