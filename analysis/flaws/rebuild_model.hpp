#pragma once

#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith {

/// -log2 of the mean chance of one try of `rebuild`, after so many signatures by a signer with `shared-fors`.
///
/// Take an instance that made u of the q signatures, and a random leaf of a tree of t = 2^a. One of the u opened leaves
/// lies in the same block of 2^j leaves with chance G(j) = 1 - (1 - 2^j/t)^u. If j is the least such level, the leaf's
/// branch (see `PooledSecrets`) has 2^(j-1) secrets. The other signatures reveal each with chance
/// x = 1 - (1 - 1/t)^(q-u). So the leaf can be opened with chance
///
///     s(u) = G(0) + sum over j from 1 to a of (G(j) - G(j-1)) · x^(2^(j-1)),
///
/// and a try succeeds with chance 2^-z · E[s(u)^k], where u is binomial. Taking the secrets as independent overstates
/// that chance a little, so the bits err low. Once every secret is known, it is the share of instances seen.
[[nodiscard]] double rebuild_bits(const sphincs_plus::Parameters& set, double signatures);

}  // namespace forsmith
