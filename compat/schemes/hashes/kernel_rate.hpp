#pragma once

#include "internal/schemes/hashes/kernel_rate.hpp"
#include "schemes/hashes/hash_function.hpp"
