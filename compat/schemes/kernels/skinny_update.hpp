#pragma once

#include "internal/schemes/kernels/skinny_update.hpp"
