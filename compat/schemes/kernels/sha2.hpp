#pragma once

#include "internal/schemes/kernels/sha2.hpp"
#include "schemes/kernels/sha2_constants.hpp"
#include "schemes/kernels/words.hpp"
