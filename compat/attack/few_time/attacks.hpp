#pragma once

#include "attack/catalogue.hpp"
#include "internal/attack/few_time/attacks.hpp"
