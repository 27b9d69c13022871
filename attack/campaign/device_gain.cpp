#include "attack/campaign/device_gain.hpp"

#include "attack/registry.hpp"
#include "support/clock.hpp"
#include "support/parallel.hpp"

namespace forsmith {

DeviceGain measure_device_gain(const Scheme& scheme, const Definition& definition, const ForgeRequest& request,
                               double try_seconds) {
  const Engine& engine = request.engine;
  if (engine.name() == "cpu" || !has_few_time_keys(scheme)) return {};
  const auto attack = find_attack(definition.attack, scheme)
                          .make({.scheme = &scheme,
                                 .public_key = random_bytes(scheme.sizes().public_key),
                                 .targets = {definition.targets.front()},
                                 .watched_bits = definition.watched_bits,
                                 .engine = engine});
  // The best of ever longer rehearsals. A driver may compile during any of them, so it takes three slow ones to end.
  double best_rate = 0;
  int slow_ones = 0;
  for (std::uint64_t count = 1U << 14U; slow_ones < 3 && count <= SievePlan::numbers;) {
    const std::uint64_t before = engine.sifted_on_device();
    const auto began = Clock::now();
    const auto tries = static_cast<double>(attack->rehearse({0, count}));
    const double seconds = std::chrono::duration<double>(Clock::now() - began).count();
    if (engine.sifted_on_device() == before) return {};
    best_rate = std::max(best_rate, tries / seconds);
    if (seconds > 0.05) {
      ++slow_ones;
    } else {
      count *= 2;
    }
  }
  const double gain = best_rate * try_seconds / thread_count();
  const bool scans_there = request.has_built_in_signer() && definition.oracle.uses_prefixes() && !definition.flaw &&
                           few_time_shape(scheme).z == 0;
  return {.tries = gain, .queries = scans_there ? gain : 1};
}

}  // namespace forsmith
