#pragma once

#include "internal/schemes/sphincs_plus/sponge_suite.hpp"
#include "schemes/hashes/row_hash.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"
