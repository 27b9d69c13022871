#pragma once

#include "attack/catalogue.hpp"
#include "internal/attack/wots_reuse/wots_reuse.hpp"
