#pragma once

#include "internal/schemes/hashes/hash_function.hpp"
#include "schemes/kernels/backend.hpp"
#include "schemes/kernels/block_kernels.hpp"
#include "schemes/support/bytes.hpp"
