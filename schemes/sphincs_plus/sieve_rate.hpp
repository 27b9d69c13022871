#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include "schemes/sieve/engine.hpp"

namespace forsmith::sphincs_plus {

/// What an engine sustains, in wall-clock time, when hits are rare.
struct SieveRates {
  double queries = 0;
  double tries = 0;
  /// Of the hash's primitive, during the tries.
  double calls = 0;
};

/// Times the two sieves of a SPHINCS+ set, on a made-up key, for `each` apiece. The processor uses all threads. Returns
/// nothing if the set has no sieve, or if the engine's device does not take it or fails.
[[nodiscard]] std::optional<SieveRates> measure_sieves(std::string_view spec, Backend backend, const Engine& engine,
                                                       std::chrono::duration<double> each);

}  // namespace forsmith::sphincs_plus
