#pragma once

#include "internal/schemes/hashes/shake.hpp"
#include "schemes/hashes/row_hash.hpp"
#include "schemes/kernels/backend.hpp"
