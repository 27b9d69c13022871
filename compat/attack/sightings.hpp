#pragma once

#include "attack/attack.hpp"
#include "internal/attack/core/query_rows.hpp"

namespace forsmith {

using Sightings = QueryRows;

}  // namespace forsmith
