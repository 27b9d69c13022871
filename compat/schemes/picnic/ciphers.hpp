#pragma once

#include "internal/schemes/picnic/ciphers.hpp"
#include "schemes/picnic/circuit.hpp"
#include "schemes/picnic/lowmc_constants.hpp"
