#pragma once

#include "internal/schemes/hashes/haraka.hpp"
#include "schemes/hashes/row_hash.hpp"
#include "schemes/kernels/backend.hpp"
