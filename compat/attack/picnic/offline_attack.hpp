#pragma once

#include "attack/cost_model.hpp"
#include "attack/search_attack.hpp"
#include "internal/attack/core/picnic/offline_attack.hpp"
#include "schemes/picnic/picnic.hpp"
