#pragma once

#include "internal/schemes/kernels/sha2_constants.hpp"
