#pragma once

#include "internal/support/little_endian.hpp"
#include "schemes/support/bytes.hpp"
