#pragma once

#include "attack/registry.hpp"

namespace forsmith {

/// Measures, for a moment, the seconds that one thread takes for one try of this attack.
[[nodiscard]] double measure_try_seconds(const Attack& attack);
/// The same without a campaign, on a made-up public key.
[[nodiscard]] double measure_try_seconds(const Scheme& scheme, const AttackKind& kind);

/// A forecast in this machine's seconds, with its 10% and 90% points.
struct Prediction {
  Forecast forecast;
  double try_seconds = 0;
  unsigned threads = 1;
  double seconds = 0;
  double seconds_low = 0;
  double seconds_high = 0;
  /// What one core would take to sign every query in full.
  double signer_seconds = 0;
};

[[nodiscard]] Prediction predict(const Forecast& forecast, double try_seconds, unsigned threads);

/// Throws InputError if the least that the attack must hold is more than the setting's memory.
[[nodiscard]] Forecast forecast_within_memory(const Scheme& scheme, const AttackKind& kind,
                                              const AttackSetting& setting);

}  // namespace forsmith
