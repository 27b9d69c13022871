#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "support/clock.hpp"
#include "support/work_watch.hpp"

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
  std::string unit_;
  bool on_terminal_;
  std::mutex mutex_;
  std::optional<double> first_done_;
  Clock::time_point first_time_;
  Clock::time_point last_shown_;
};

/// Shortens a line to `width` bytes by dropping whole clauses from its end, or else whole words, so that no number is
/// cut.
[[nodiscard]] std::string_view fit_progress_line(std::string_view line, std::size_t width);

/// Reports the hashing that this thread does while the object lives. If that will take more than a few seconds, it
/// prints the predicted time once, and then shows progress.
class HashingProgress {
 public:
  /// `activity` is as in "signing". `hashes` is how many are expected, or 0 if that is unknown.
  HashingProgress(std::string activity, double hashes);

 private:
  void update(double done, double total);

  std::string activity_;
  Clock::time_point began_ = Clock::now();
  std::atomic<bool> has_predicted_ = false;
  Progress progress_{"hashes"};
  WorkWatch watch_;
};

}  // namespace forsmith::cli
