#pragma once

#include "internal/schemes/kernels/ascon.hpp"
#include "schemes/kernels/words.hpp"
