#pragma once

#include "internal/schemes/picnic/circuit.hpp"
#include "schemes/kernels/party_simulation.hpp"
#include "schemes/picnic/bit_vector.hpp"
#include "schemes/support/bytes.hpp"
