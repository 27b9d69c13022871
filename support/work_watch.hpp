#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <stop_token>

#include "support/clock.hpp"

namespace forsmith {

/// The deadline of a `WorkWatch` has passed.
class OutOfTime : public std::runtime_error {
 public:
  OutOfTime() : std::runtime_error("the time limit was reached") {}
};

/// Lets a caller follow and stop long work, such as building a tall tree or waiting for a server, without every
/// function between them taking a parameter for it.
///
/// A watch covers the thread that makes it, for as long as it lives, and the tasks of that thread's `parallel_for`.
/// Covered work throws Interrupted once a stop is requested, and OutOfTime once the deadline has passed. Watches nest,
/// and then all of them apply.
class WorkWatch {
 public:
  struct Options {
    std::stop_token stop{};
    std::optional<Clock::time_point> deadline{};
    /// Called about ten times a second, from any working thread, with the hashes done under this watch and the hashes
    /// in all the trees begun under it. Both counts are approximate.
    std::function<void(double done, double begun)> progress{};
  };

  explicit WorkWatch(Options options);
  WorkWatch(const WorkWatch&) = delete;
  WorkWatch(WorkWatch&&) = delete;
  WorkWatch& operator=(const WorkWatch&) = delete;
  WorkWatch& operator=(WorkWatch&&) = delete;
  ~WorkWatch();

  /// Throws if a watch on this thread wants the work to end. Call it in any loop that can run or wait for long.
  static void check();
  /// Whether `check` would throw.
  [[nodiscard]] static bool wants_to_stop();
  /// Announces work that is about to start.
  static void begin(double hashes);
  /// Reports finished work, and calls `check` after every few thousand hashes.
  static void count(std::uint64_t hashes);

  /// The innermost watch on this thread, or null.
  [[nodiscard]] static WorkWatch* current();

  /// Puts this thread under another thread's watch, which must outlive this object.
  class Share {
   public:
    explicit Share(WorkWatch* watch);
    Share(const Share&) = delete;
    Share(Share&&) = delete;
    Share& operator=(const Share&) = delete;
    Share& operator=(Share&&) = delete;
    ~Share();

   private:
    WorkWatch* previous_;
  };

 private:
  void report(std::uint64_t hashes);
  [[nodiscard]] bool is_late() const;

  Options options_;
  WorkWatch* outer_;
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<double> begun_ = 0;
  std::atomic<Clock::time_point> next_report_{};
};

}  // namespace forsmith
