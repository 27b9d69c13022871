#pragma once

#include "internal/schemes/kernels/keccak.hpp"
#include "schemes/kernels/words.hpp"
