#pragma once

#include <optional>
#include <string_view>

#include "analysis/family.hpp"
#include "schemes/planted/flaw.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith {

inline constexpr AttackFacts rebuild_facts = {.name = "rebuild",
                                              .assumption = "the signer uses the same FORS secrets at every instance",
                                              .source = "a count of the pooled secrets"};
inline constexpr AttackFacts graft_facts = {
    .name = "graft",
    .assumption = "the signer lets a WOTS+ key sign two values, as faults make it",
    .source = "simulated WOTS+ keys"};
inline constexpr AttackFacts steer_facts = {
    .name = "steer",
    .assumption = "anyone can work out the signer's R, and it signs what it is asked",
    .source = "the subset bound, reached offline"};

/// The scheme as SPHINCS+, if its digest selects the instance and the leaves, as the three attacks need. That holds
/// with WOTS+C and FORS+C, but not under a patch. Null otherwise.
[[nodiscard]] const sphincs_plus::SphincsPlus* with_standard_fors(const Scheme& scheme);

/// The name of the attack that exploits a flaw. It is empty for `truncated-tree`, which none does.
[[nodiscard]] std::string_view attack_name_for(FlawKind kind);

/// The flaw to plan for when running the attack that exploits `usual`: `known` if the same attack exploits it.
[[nodiscard]] Flaw assumed_flaw(const Scheme& scheme, FlawKind usual, const std::optional<Flaw>& known);

/// The attack that exploits the flaw: its bits after so many signatures, and its cost model. It is futile if the flaw's
/// defence stops it. Throws InputError if the scheme cannot have the flaw, or if nothing prices it there.
[[nodiscard]] KnownAttack attack_on_flaw(const Scheme& scheme, const Flaw& flaw);

/// `analyse(scheme)` for a signer with the flaw: the same, with `attack_on_flaw` as the last attack.
[[nodiscard]] Analysis analyse_flawed(const Scheme& scheme, const Flaw& flaw);

}  // namespace forsmith
