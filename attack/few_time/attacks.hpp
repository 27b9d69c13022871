#pragma once

#include "attack/core/catalogue.hpp"

namespace forsmith {

/// ePrint 2021/1298, section 3: fixes R for each target, and queries until all of its leaves are revealed.
extern const AttackKind splice_attack;

/// Records which leaves are revealed, then searches for an R that selects only those.
extern const AttackKind grind_attack;

/// `grind` on the one few-time key that a patched, hedged signer uses for one message.
extern const AttackKind repeat_attack;

/// Of an attack on SPHINCS+ that works only under a patch.
[[nodiscard]] Applicability prospect_against_patches(const Scheme& scheme);

}  // namespace forsmith
