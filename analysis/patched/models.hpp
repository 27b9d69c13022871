#pragma once

#include "analysis/family.hpp"
#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith {

inline constexpr AttackFacts wots_reuse_facts = {
    .name = "wots-reuse",
    .assumption = "the forger sees the signatures, on any distinct messages",
    .source = "simulated WOTS+ keys"};
inline constexpr AttackFacts repeat_facts = {.name = "repeat",
                                             .assumption = "a hedged signer signs one message many times",
                                             .needs_hedging = true,
                                             .source = "the subset bound for one instance"};
inline constexpr AttackFacts replay_facts = {
    .name = "replay",
    .assumption = "the forger sees the signatures, and finds an R that gives an old one's leaves",
    .source = "a count of the sets of leaves"};

// The attacks that the patches open. The first two can also be run on plain SPHINCS+, where they are futile.

[[nodiscard]] KnownAttack known_wots_reuse(const sphincs_plus::Parameters& set, const FewTimeShape& shape,
                                           Applicability applicability);
[[nodiscard]] KnownAttack known_repeat(const sphincs_plus::Parameters& set, const FewTimeShape& shape,
                                       Applicability applicability);
/// It is priced, but never run.
[[nodiscard]] KnownAttack known_replay(const sphincs_plus::Parameters& set);

}  // namespace forsmith
