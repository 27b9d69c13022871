#pragma once

#include "attack/core/attack_kind.hpp"

namespace forsmith {

/// Waits for a WOTS+ key on any layer to sign two values, as faults make it do. It then searches for an R that passes
/// through that key, makes up all that lies below the key until the key can sign its root, and copies the rest.
extern const AttackKind graft_attack;

}  // namespace forsmith
