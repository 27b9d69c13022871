#pragma once

#include "attack/campaign/reconnect.hpp"
#include "internal/attack/campaign/worker.hpp"
