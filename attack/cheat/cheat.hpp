#pragma once

#include "attack/core/attack_kind.hpp"

namespace forsmith {

/// Lets one party lie in every repetition, and tries until no challenge makes the verifier rerun that party.
extern const AttackKind cheat_attack;

}  // namespace forsmith
