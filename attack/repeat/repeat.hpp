#pragma once

#include "attack/core/attack_kind.hpp"

namespace forsmith {

/// `grind` on the one few-time key that a patched, hedged signer uses for one message.
extern const AttackKind repeat_attack;

}  // namespace forsmith
