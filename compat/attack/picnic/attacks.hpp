#pragma once

#include "attack/catalogue.hpp"
#include "internal/attack/cheat/cheat.hpp"
#include "internal/attack/invert/invert.hpp"
#include "internal/attack/key_only/key_only.hpp"
