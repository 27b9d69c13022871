#pragma once

// Adding an attack. Link forsmith::attack. Register before other threads use the library.
//
//   Attack            Implement this, or `SearchAttack` if the attack searches offline after its queries.
//   AttackFacts       Its name and what it assumes. A family that it breaks lists it as a `KnownAttack`, with its cost.
//   analysed_attack   Joins the facts and the class into an `AttackKind`.
//   register_attack   Lets campaigns name it. Redis, threads, limits and resuming then work.

#include "attack/core/search_attack.hpp"
#include "attack/registry.hpp"
#include "family.hpp"
