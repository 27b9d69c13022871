#pragma once

#include "internal/attack/core/picnic/linear_system.hpp"
#include "schemes/picnic/circuit.hpp"
