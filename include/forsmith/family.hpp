#pragma once

// Adding a family of schemes. Link forsmith::analysis. Register before other threads use the library.
//
//   Scheme, Signer             Implement these two.
//   register_scheme_family     Lets specs name the schemes, so that oracles and campaigns can make them.
//   register_family_analysis   Gives their `Analysis`: bounds, attacks and costs. Without it, their security is
//   "unknown". exactly<Type>(scheme)      How the analysis recognises its own schemes.

#include "analysis/family.hpp"
#include "scheme.hpp"
