#pragma once

#include "attack/few_time/coverage.hpp"
#include "attack/search_attack.hpp"
#include "attack/sightings.hpp"
#include "internal/attack/grind/grind.hpp"
