#pragma once

#include "attack/core/attack_kind.hpp"

namespace forsmith {

/// Solves for a `skinny-fig2` key that matches the public key, and signs with it.
extern const AttackKind invert_attack;

}  // namespace forsmith
