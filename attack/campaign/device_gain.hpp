#pragma once

#include <cmath>

#include "attack/campaign/definition.hpp"
#include "attack/campaign/request.hpp"

namespace forsmith {

/// How many times faster each phase runs on the request's device than on all the threads of this process.
struct DeviceGain {
  double tries = 1;
  double queries = 1;

  /// The dearness of a query that follows. It is a power of two, so that noise seldom changes the plan.
  [[nodiscard]] double dearness() const { return std::exp2(std::round(std::log2(tries / queries))); }
};

/// Times the attack's tries on the device, if there is one and it takes them. `try_seconds` is one thread's time. The
/// queries gain as much only where the private oracle is known to scan on that device too.
[[nodiscard]] DeviceGain measure_device_gain(const Scheme& scheme, const Definition& definition,
                                             const ForgeRequest& request, double try_seconds);

}  // namespace forsmith
