#pragma once

#include "internal/schemes/picnic/rank.hpp"
#include "schemes/picnic/bit_vector.hpp"
