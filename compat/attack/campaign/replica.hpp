#pragma once

#include "attack/campaign/definition.hpp"
#include "attack/catalogue.hpp"
#include "attack/redis/store.hpp"
#include "internal/attack/campaign/state.hpp"
