#pragma once

// Sieves for the signatures whose digest names an instance that passes a filter. There is none for a patched scheme,
// for a hash without a fused kernel, or for a filter so loose that finishing every digest costs less.

#include <optional>

#include "schemes/sieve/plan.hpp"
#include "schemes/sphincs_plus/few_time_part.hpp"

namespace forsmith::sphincs_plus {

/// For the deterministic signatures on `framed_head` followed by the number, big-endian. It keeps R.
[[nodiscard]] std::optional<SievePlan> query_sieve(const PublicKey& key, ByteView sk_prf, ByteView opt_rand,
                                                   ByteView framed_head, InstanceFilter filter);

/// For one message, under `randomizer` with the number in place of its first bytes, little-endian.
[[nodiscard]] std::optional<SievePlan> try_sieve(const PublicKey& key, ByteView randomizer, ByteView framed,
                                                 InstanceFilter filter);

}  // namespace forsmith::sphincs_plus
