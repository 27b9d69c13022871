#include "support/work_watch.hpp"

#include <utility>

#include "support/errors.hpp"

namespace forsmith {
namespace {

thread_local WorkWatch* innermost_watch = nullptr;
/// Gathered for each thread, so that threads seldom touch a shared counter or the clock.
thread_local std::uint64_t unreported_hashes = 0;

}  // namespace

WorkWatch::WorkWatch(Options options) : options_(std::move(options)), outer_(std::exchange(innermost_watch, this)) {}

WorkWatch::~WorkWatch() { innermost_watch = outer_; }

WorkWatch* WorkWatch::current() { return innermost_watch; }

WorkWatch::Share::Share(WorkWatch* watch) : previous_(std::exchange(innermost_watch, watch)) {}

WorkWatch::Share::~Share() { innermost_watch = previous_; }

bool WorkWatch::is_late() const { return options_.deadline && Clock::now() >= *options_.deadline; }

void WorkWatch::check() {
  for (const WorkWatch* watch = innermost_watch; watch != nullptr; watch = watch->outer_) {
    if (watch->options_.stop.stop_requested()) throw Interrupted();
    if (watch->is_late()) throw OutOfTime();
  }
}

bool WorkWatch::wants_to_stop() {
  for (const WorkWatch* watch = innermost_watch; watch != nullptr; watch = watch->outer_) {
    if (watch->options_.stop.stop_requested() || watch->is_late()) return true;
  }
  return false;
}

void WorkWatch::begin(double hashes) {
  for (WorkWatch* watch = innermost_watch; watch != nullptr; watch = watch->outer_) {
    if (watch->options_.progress) watch->begun_ += hashes;
  }
}

void WorkWatch::count(std::uint64_t hashes) {
  constexpr std::uint64_t hashes_per_check = 1U << 14U;
  if (innermost_watch == nullptr) return;
  unreported_hashes += hashes;
  if (unreported_hashes < hashes_per_check) return;
  const std::uint64_t gathered = std::exchange(unreported_hashes, 0);
  for (WorkWatch* watch = innermost_watch; watch != nullptr; watch = watch->outer_) watch->report(gathered);
  check();
}

void WorkWatch::report(std::uint64_t hashes) {
  if (!options_.progress) return;
  const std::uint64_t done = done_ += hashes;
  const Clock::time_point now = Clock::now();
  Clock::time_point due = next_report_;
  if (now >= due && next_report_.compare_exchange_strong(due, now + std::chrono::milliseconds(100))) {
    options_.progress(static_cast<double>(done), begun_);
  }
}

}  // namespace forsmith
