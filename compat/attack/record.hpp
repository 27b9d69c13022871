#pragma once

#include "internal/attack/core/record.hpp"
#include "schemes/support/bytes.hpp"
