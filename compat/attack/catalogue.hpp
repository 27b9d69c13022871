#pragma once

#include "attack/attack.hpp"
#include "attack/cost_model.hpp"
#include "internal/attack/core/catalogue.hpp"
