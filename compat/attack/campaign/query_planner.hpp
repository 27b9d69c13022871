#pragma once

#include "attack/campaign/replica.hpp"
#include "internal/attack/campaign/query_planner.hpp"
