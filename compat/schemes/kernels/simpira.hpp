#pragma once

#include "internal/schemes/kernels/simpira.hpp"
#include "schemes/kernels/aes_round.hpp"
#include "schemes/kernels/masked_nodes.hpp"
