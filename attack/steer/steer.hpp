#pragma once

#include "attack/core/attack_kind.hpp"

namespace forsmith {

/// Runs `grind` on its own copy of a signer whose R anyone can work out. It then asks the real signer for only the
/// signatures that the forgery is made of.
extern const AttackKind steer_attack;

}  // namespace forsmith
