#pragma once

#include "analysis/family.hpp"

namespace forsmith {

inline constexpr AttackFacts splice_facts = {.name = "splice",
                                             .assumption = "the signer signs whatever it is asked",
                                             .fixes_targets = true,
                                             .source = "ePrint 2021/1298, section 3"};

/// `splice` against these keys. Its one fixed try succeeds with the chance that their subset bits give.
[[nodiscard]] KnownAttack known_splice(const FewTimeAnalysis& keys, Applicability applicability);

}  // namespace forsmith
