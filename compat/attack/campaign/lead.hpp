#pragma once

#include "attack/campaign/coordinator.hpp"
#include "internal/attack/campaign/leader_lease.hpp"
