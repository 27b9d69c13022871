#pragma once

#include "internal/schemes/kernels/haraka.hpp"
#include "schemes/kernels/aes_round.hpp"
