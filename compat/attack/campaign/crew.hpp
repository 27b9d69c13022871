#pragma once

#include "attack/campaign/replica.hpp"
#include "attack/campaign/result.hpp"
#include "internal/attack/campaign/worker_pool.hpp"
