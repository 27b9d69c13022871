#pragma once

#include "attack/core/attack_kind.hpp"

namespace forsmith {

/// PICNIC+WOTS takes its challenge before anything binds the prover, so any key can answer it.
extern const AttackKind key_only_attack;

}  // namespace forsmith
