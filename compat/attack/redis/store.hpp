#pragma once

#include "attack/record.hpp"
#include "attack/redis/connection.hpp"
#include "internal/attack/campaign/store/store.hpp"
