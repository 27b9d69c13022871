#pragma once

#include "attack/catalogue.hpp"
#include "internal/attack/grind/grind.hpp"
#include "internal/attack/repeat/repeat.hpp"
#include "internal/attack/splice/splice.hpp"

namespace forsmith {

[[nodiscard]] inline Prospect prospect_against_patches(const Scheme& scheme) { return repeat_attack.prospect(scheme); }

}  // namespace forsmith
