#pragma once

#include "attack/catalogue.hpp"
#include "internal/attack/picnic/attacks.hpp"
