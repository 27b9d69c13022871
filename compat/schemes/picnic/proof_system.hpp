#pragma once

#include "internal/schemes/picnic/proof_system.hpp"
#include "schemes/hashes/row_hash.hpp"
#include "schemes/kernels/backend.hpp"
#include "schemes/kernels/party_simulation.hpp"
#include "schemes/picnic/parameters.hpp"
#include "schemes/support/little_endian.hpp"
