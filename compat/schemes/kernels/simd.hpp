#pragma once

#include "internal/schemes/kernels/simd.hpp"
#include "schemes/kernels/words.hpp"
