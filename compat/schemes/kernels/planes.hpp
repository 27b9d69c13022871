#pragma once

#include "internal/schemes/kernels/planes.hpp"
#include "schemes/kernels/simd.hpp"
