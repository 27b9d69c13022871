#include "attack/campaign/reconnect.hpp"
#include "support/clock.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <thread>
#include <utility>

namespace forsmith {

void ride_out_restarts(const Supervision& supervision, const std::atomic<std::uint64_t>& signs_of_health,
                       const std::function<void()>& session) {
  using namespace std::chrono_literals;
  std::optional<std::uint64_t> health;
  Clock::time_point outage_began;
  while (true) {
    try {
      session();
      return;
    } catch (const TransientError& lost) {
      if (supervision.check_servers) supervision.check_servers();
      const auto now = Clock::now();
      if (std::exchange(health, signs_of_health.load()) != health) outage_began = now;
      const auto outage = now - outage_began;
      if (outage > supervision.patience) throw;
      const std::chrono::nanoseconds pause = std::clamp<std::chrono::nanoseconds>(outage / 4, 20ms, 500ms);
      if (supervision.warn && outage < 1s && outage + pause >= 1s) {
        supervision.warn(fmt::format("{}; trying again for {} s", lost.what(), supervision.patience.count()));
      }
      std::this_thread::sleep_for(pause);
    }
    if (supervision.stop.stop_requested()) throw Interrupted();
  }
}

}  // namespace forsmith
