#pragma once

#include "internal/schemes/picnic/bit_vector.hpp"
#include "schemes/support/bytes.hpp"
