#pragma once

// What a forgery costs, computed from the parameters alone. Link forsmith::analysis.
//
//   Estimate                  The security left, what limits it, and the cost of each attack.
//   estimate(scheme, Usage)   The same for a rate of signing and a lifetime.
//   Margin                    Security as a function of the number of signatures, for many points at once.

#include <cstdint>
#include <optional>

#include "analysis/estimate.hpp"
#include "analysis/margin.hpp"
#include "scheme.hpp"

namespace forsmith {

[[nodiscard]] inline Estimate estimate(const Scheme& scheme, SignatureCount signatures) {
  return estimate(scheme, Usage{.count = signatures.value()});
}

/// The most signatures that leave a key this much security; nothing if there is no limit. Throws InputError if even
/// one signature is too many.
[[nodiscard]] inline std::optional<std::uint64_t> signature_budget(const Scheme& scheme, SecurityBits bits) {
  return Margin(scheme).budget(bits.value());
}

}  // namespace forsmith
