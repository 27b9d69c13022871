#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>

namespace forsmith {

/// How a long run talks to its caller. Each function may be left empty.
struct Supervision {
  std::stop_token stop{};
  std::function<void(const std::string& line)> warn{};
  /// Throws if a server that the caller started has ended for good, so that no time is spent waiting for it.
  std::function<void()> check_servers{};
  /// How long Redis or the oracle may stay away.
  std::chrono::seconds patience{30};
};

/// Runs `session` again each time it loses Redis or the oracle, until it returns, or `signs_of_health` has stood
/// still for too long. All that a session knows comes from Redis, so it simply starts over.
void ride_out_restarts(const Supervision& supervision, const std::atomic<std::uint64_t>& signs_of_health,
                       const std::function<void()>& session);

}  // namespace forsmith
