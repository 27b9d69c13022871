#pragma once

#include "attack/attack.hpp"
#include "internal/attack/core/query_rows.hpp"
