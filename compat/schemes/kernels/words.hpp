#pragma once

#include "internal/schemes/kernels/words.hpp"
#include "schemes/kernels/lanes.hpp"
