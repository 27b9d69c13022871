#pragma once

#include "attack/core/attack_kind.hpp"

namespace forsmith {

/// Under either patch, a bottom-layer WOTS+ key signs a new value at each use. This waits for a key to be used twice,
/// then makes up a FORS signature whose public key the revealed chain nodes can sign.
extern const AttackKind wots_reuse_attack;

}  // namespace forsmith
