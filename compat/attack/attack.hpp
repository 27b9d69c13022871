#pragma once

#include "attack/oracle_link.hpp"
#include "attack/record.hpp"
#include "internal/attack/core/attack.hpp"
#include "schemes/scheme.hpp"

namespace forsmith {

using Evidence = Transcript;

}  // namespace forsmith
