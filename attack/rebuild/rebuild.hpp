#pragma once

#include "attack/core/attack_kind.hpp"

namespace forsmith {

/// Pools the FORS secrets of a signer that uses the same ones everywhere. It then searches for an R that lands on an
/// instance which has signed, and rebuilds that instance's trees from the pool.
extern const AttackKind rebuild_attack;

}  // namespace forsmith
