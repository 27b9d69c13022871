#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace forsmith::cli {

/// Reports on standard error: a bar on a terminal, else a line every few seconds. Quick work prints nothing.
class Progress {
 public:
  /// `unit` is a plural, such as "queries".
  explicit Progress(std::string unit);
  Progress(const Progress&) = delete;
  Progress(Progress&&) = delete;
  Progress& operator=(const Progress&) = delete;
  Progress& operator=(Progress&&) = delete;
  /// Wipes the bar, so let it end before the result is printed.
  ~Progress();

  /// Safe from any thread, and cheap. `total` may be a prediction, or 0 if unknown. The rate counts from the first
  /// call, so that work resumed from an earlier run does not inflate it.
  void update(double done, double total, std::string_view detail = {});

 private:
  using Clock = std::chrono::steady_clock;

  std::string unit_;
  bool on_terminal_;
  std::mutex mutex_;
  std::optional<double> first_done_;
  Clock::time_point first_time_;
  Clock::time_point last_shown_;
};

}  // namespace forsmith::cli
