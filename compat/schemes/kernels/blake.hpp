#pragma once

#include "internal/schemes/kernels/blake.hpp"
#include "schemes/kernels/words.hpp"
