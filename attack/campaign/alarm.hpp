#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <thread>

namespace forsmith {

/// Gives waits a deadline: its token is stopped once the time is up, or as soon as the caller's own token is.
class Alarm {
 public:
  /// Without `seconds`, there is no deadline.
  Alarm(const std::stop_token& callers, std::optional<double> seconds);

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  /// Throws Interrupted if the token is stopped.
  void check() const;
  /// Stops the token now.
  void ring() { source_.request_stop(); }

 private:
  std::stop_source source_;
  std::stop_callback<std::function<void()>> forward_;
  std::jthread timer_;
};

/// Runs `work` on another thread, where the alarm can cut its hashing short, and calls `meanwhile` on this thread ten
/// times a second. Rethrows the failure of either.
void run_while_reporting(Alarm& alarm, const std::function<void()>& work, const std::function<void()>& meanwhile);

/// Sleeps, and returns false if a stop was requested first.
bool sleep_unless_stopped(const std::stop_token& stop, double seconds);

}  // namespace forsmith
