#pragma once

#include "attack/campaign/query_planner.hpp"
#include "attack/campaign/result.hpp"
#include "internal/attack/campaign/scoreboard.hpp"
