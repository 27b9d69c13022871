#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <future>
#include <mutex>
#include <stop_token>

namespace forsmith::python {

/// Runs library work on a thread of its own, so that the calling thread stays free to serve Python. That thread
/// releases the GIL, notices Ctrl-C, and runs the user's callbacks, which therefore need not be thread-safe.
class LongCall {
 public:
  /// Call it with the GIL held. If Ctrl-C or a callback raises an exception, the work is stopped and waited for, and
  /// that same exception is thrown, whatever the work made of it.
  void run(const std::function<void()>& work);

  /// For the work, from any of its threads: runs `callback` on the calling thread, with the GIL. Throws Interrupted if
  /// the call is ending.
  void in_python(const std::function<void()>& callback);

  [[nodiscard]] std::stop_token stop_token() const { return stop_.get_token(); }

 private:
  struct Request {
    const std::function<void()>* callback;
    /// Whether the callback returned.
    std::promise<bool> has_returned{};
  };

  /// Waits briefly without the GIL, then serves what has come. False once the work has ended.
  bool serve();
  /// False if it threw, or if the call is already ending.
  bool attempt(const std::function<void()>& callback);

  std::stop_source stop_;
  std::exception_ptr python_error_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Request> requests_;
  bool has_ended_ = false;
};

/// The result of work that needs no callback.
template <class Work>
auto long_call(const Work& work) {
  decltype(work()) result{};
  LongCall().run([&] { result = work(); });
  return result;
}

}  // namespace forsmith::python
