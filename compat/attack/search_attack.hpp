#pragma once

#include "attack/attack.hpp"
#include "internal/attack/core/search_attack.hpp"
