#pragma once

#include "internal/schemes/kernels/aes_round.hpp"
#include "schemes/kernels/simd.hpp"
