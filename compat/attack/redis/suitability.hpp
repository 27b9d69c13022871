#pragma once

#include "attack/redis/address.hpp"
#include "internal/attack/campaign/store/suitability.hpp"
