#pragma once

#include "attack/campaign/reconnect.hpp"
#include "attack/campaign/result.hpp"
#include "internal/attack/campaign/coordinator.hpp"
