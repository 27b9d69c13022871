#pragma once

#include "internal/schemes/kernels/keccak_sliced.hpp"
#include "schemes/kernels/keccak.hpp"
#include "schemes/kernels/planes.hpp"
