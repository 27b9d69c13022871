#pragma once

#include "internal/schemes/kernels/skinny_sliced.hpp"
#include "schemes/kernels/planes.hpp"
#include "schemes/kernels/skinny.hpp"
