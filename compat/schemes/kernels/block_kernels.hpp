#pragma once

#include "internal/schemes/kernels/block_kernels.hpp"
