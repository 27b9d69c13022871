#pragma once

#include "internal/support/rows.hpp"
#include "schemes/support/bytes.hpp"
