#pragma once

#include "internal/experiments/circuit_measurements.hpp"
#include "schemes/picnic/ciphers.hpp"
