#pragma once

#include "attack/campaign/crew.hpp"
#include "internal/attack/campaign/reconnect.hpp"
