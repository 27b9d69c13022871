#pragma once

#include "internal/schemes/kernels/backend.hpp"
