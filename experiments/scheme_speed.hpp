#pragma once

#include <span>
#include <vector>

#include "schemes/scheme.hpp"

namespace forsmith {

/// On one thread. Each time is the least of its samples, since other work on the machine only adds to them.
struct SchemeSpeed {
  double keygen_seconds = 0;
  double sign_seconds = 0;
  double verify_seconds = 0;
  double mean_signature_bytes = 0;
};

/// The schemes take turns, so that their ratios hold on a machine whose speed drifts.
[[nodiscard]] std::vector<SchemeSpeed> measure_speeds(std::span<const Scheme* const> schemes, ByteView seed,
                                                      std::size_t samples);
/// The same, but no further round of samples begins once `max_seconds` have passed.
[[nodiscard]] std::vector<SchemeSpeed> measure_speeds(std::span<const Scheme* const> schemes, ByteView seed,
                                                      std::size_t samples, double max_seconds);

}  // namespace forsmith
