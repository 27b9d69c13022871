#pragma once

#include "internal/schemes/hashes/node_hashes.hpp"
#include "schemes/hashes/hash_function.hpp"
