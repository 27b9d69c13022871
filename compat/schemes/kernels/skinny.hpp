#pragma once

#include "internal/schemes/kernels/skinny.hpp"
#include "schemes/kernels/lanes.hpp"
#include "schemes/kernels/skinny_update.hpp"
