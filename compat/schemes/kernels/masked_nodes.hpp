#pragma once

#include "internal/schemes/kernels/masked_nodes.hpp"
#include "schemes/kernels/lanes.hpp"
