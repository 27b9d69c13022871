#pragma once

#include "internal/schemes/hashes/sha2.hpp"
#include "schemes/hashes/row_hash.hpp"
#include "schemes/kernels/backend.hpp"
