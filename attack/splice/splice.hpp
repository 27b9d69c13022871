#pragma once

#include "attack/core/attack_kind.hpp"

namespace forsmith {

/// ePrint 2021/1298, section 3: fixes R for each target, and queries until all of its leaves are revealed.
extern const AttackKind splice_attack;

}  // namespace forsmith
