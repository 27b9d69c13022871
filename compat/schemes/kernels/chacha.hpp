#pragma once

#include "internal/schemes/kernels/chacha.hpp"
#include "schemes/kernels/masked_nodes.hpp"
#include "schemes/kernels/simd.hpp"
