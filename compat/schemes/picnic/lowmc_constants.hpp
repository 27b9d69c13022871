#pragma once

#include "internal/schemes/picnic/lowmc_constants.hpp"
#include "schemes/picnic/bit_vector.hpp"
