#pragma once

#include "attack/campaign/definition.hpp"
#include "attack/campaign/device_gain.hpp"
#include "attack/campaign/request.hpp"
#include "attack/registry.hpp"

namespace forsmith {

/// Measures, for a moment, the seconds that one thread takes for one try of this attack.
[[nodiscard]] double measure_try_seconds(const Attack& attack);
/// The same without a campaign, on a made-up public key.
[[nodiscard]] double measure_try_seconds(const Scheme& scheme, const AttackKind& kind, unsigned watched_bits = 0);

/// A forecast in this machine's seconds, with its 10% and 90% points.
struct Prediction {
  Forecast forecast;
  double try_seconds = 0;
  unsigned threads = 1;
  double seconds = 0;
  double seconds_low = 0;
  double seconds_high = 0;
  /// What this library's own signer would take, on one core, to sign every query in full.
  double signer_seconds = 0;
  /// The part of the time that goes on making the private oracle's key.
  double key_seconds = 0;
  /// The part of the time that goes on verifying, judging and storing the forgeries.
  double forgery_seconds = 0;
  DeviceGain gain{};

  [[nodiscard]] double search_seconds(double tries) const { return tries * try_seconds / threads / gain.tries; }
};

/// The queries and the search alone.
[[nodiscard]] Prediction predict(const Forecast& forecast, double try_seconds, unsigned threads, DeviceGain gain = {});
/// Every phase of a campaign, on this process's threads. Throws as `forecast_campaign` does.
[[nodiscard]] Prediction predict_campaign(const Scheme& scheme, const Definition& definition,
                                          const ForgeRequest& request);

/// Why a campaign with this prediction is expected to end without its forgeries, if it is.
[[nodiscard]] StopReason predict_stop(const Prediction& prediction, std::size_t targets, const Limits& limits);

}  // namespace forsmith
