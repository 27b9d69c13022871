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

/// Runs `session` until it returns, and starts it over each time it loses Redis or the oracle. Nothing is lost by that,
/// since all that a session knows comes from Redis. The session raises `signs_of_health` whenever it makes progress.
/// Once an outage has lasted longer than the patience with no such sign, its error is rethrown.
void ride_out_restarts(const Supervision& supervision, const std::atomic<std::uint64_t>& signs_of_health,
                       const std::function<void()>& session);

}  // namespace forsmith
