#pragma once

#include "attack/core/catalogue.hpp"

namespace forsmith {

// None of these makes a query. The oracle only gives its public key, and judges.

/// PICNIC+WOTS takes its challenge before anything binds the prover, so any key can answer it.
extern const AttackKind key_only_attack;

/// Lets one party lie in every repetition, and tries until no challenge makes the verifier rerun that party.
extern const AttackKind cheat_attack;

/// Solves for a `skinny-fig2` key that matches the public key, and signs with it.
extern const AttackKind invert_attack;

}  // namespace forsmith
