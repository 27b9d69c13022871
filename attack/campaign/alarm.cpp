#include "attack/campaign/alarm.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>

#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/work_watch.hpp"

namespace forsmith {

Alarm::Alarm(const std::stop_token& callers, std::optional<double> seconds) : forward_(callers, [this] { ring(); }) {
  if (!seconds) return;
  timer_ = std::jthread([this, seconds](const std::stop_token& cancelled) {
    if (sleep_unless_stopped(cancelled, *seconds)) ring();
  });
}

void Alarm::check() const {
  if (source_.stop_requested()) throw Interrupted();
}

void run_while_reporting(Alarm& alarm, const std::function<void()>& work, const std::function<void()>& meanwhile) {
  std::future<void> done = std::async(std::launch::async, [&, threads = thread_count()] {
    set_thread_count(threads);
    const WorkWatch watch({.stop = alarm.token()});
    work();
  });
  try {
    while (done.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout) meanwhile();
  } catch (...) {
    // The future's destructor waits for the work.
    alarm.ring();
    throw;
  }
  done.get();
}

bool sleep_unless_stopped(const std::stop_token& stop, double seconds) {
  // The clock counts nanoseconds in 64 bits, which a longer wait could overflow.
  constexpr double longest_sleep = 1e9;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  const std::chrono::duration<double> time(std::min(seconds, longest_sleep));
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

}  // namespace forsmith
