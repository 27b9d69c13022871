#include "attack/campaign/reconnect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <thread>
#include <utility>

#include "support/clock.hpp"
#include "support/errors.hpp"
#include "support/unresponsive.hpp"
#include "support/work_watch.hpp"

namespace forsmith {
namespace {

/// The last time at which the lost server was known to answer.
Clock::time_point last_contact(const TransientError& lost) {
  const auto* const silence = dynamic_cast<const Unresponsive*>(&lost);
  return silence != nullptr ? silence->since() : Clock::now();
}

}  // namespace

void ride_out_restarts(const Supervision& supervision, const std::atomic<std::uint64_t>& signs_of_health,
                       const std::function<void()>& session) {
  using namespace std::chrono_literals;
  // With this, a stop also ends the session's long hashing, and its waits for a silent server.
  const WorkWatch watch({.stop = supervision.stop});
  std::optional<std::uint64_t> health;
  Clock::time_point outage_began;
  bool has_warned = false;
  while (true) {
    const Clock::time_point session_began = Clock::now();
    try {
      session();
      return;
    } catch (const TransientError& lost) {
      if (supervision.check_servers) supervision.check_servers();
      if (supervision.stop.stop_requested()) throw Interrupted();
      if (std::exchange(health, signs_of_health.load()) != health) {
        outage_began = std::max(session_began, last_contact(lost));
        has_warned = false;
      }
      const auto outage = Clock::now() - outage_began;
      if (outage > supervision.patience) throw;
      if (supervision.warn && outage >= 750ms && !std::exchange(has_warned, true)) {
        supervision.warn(fmt::format("{}; trying again for {} s in all", lost.what(), supervision.patience.count()));
      }
      std::this_thread::sleep_for(std::clamp<std::chrono::nanoseconds>(outage / 4, 20ms, 500ms));
    }
    if (supervision.stop.stop_requested()) throw Interrupted();
  }
}

}  // namespace forsmith
