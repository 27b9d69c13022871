#pragma once

#include "internal/schemes/kernels/lanes.hpp"
#include "schemes/kernels/block_kernels.hpp"
