#include "python/native/long_call.hpp"

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

#include "support/errors.hpp"
#include "support/work_watch.hpp"

namespace forsmith::python {

void LongCall::run(const std::function<void()>& work) {
  std::exception_ptr work_error;
  std::thread worker([&] {
    try {
      const WorkWatch watch({.stop = stop_token()});
      work();
    } catch (...) {
      work_error = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    has_ended_ = true;
    changed_.notify_one();
  });
  while (serve()) {
    attempt([] {
      if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
    });
  }
  worker.join();
  if (python_error_) std::rethrow_exception(python_error_);
  if (work_error) std::rethrow_exception(work_error);
}

bool LongCall::serve() {
  constexpr std::chrono::milliseconds between_signal_checks{50};
  std::deque<Request> requests;
  {
    const nanobind::gil_scoped_release released;
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, between_signal_checks, [&] { return has_ended_ || !requests_.empty(); });
    if (has_ended_) return false;
    requests.swap(requests_);
  }
  for (Request& request : requests) request.has_returned.set_value(attempt(*request.callback));
  return true;
}

bool LongCall::attempt(const std::function<void()>& callback) {
  if (python_error_) return false;
  try {
    callback();
    return true;
  } catch (...) {
    python_error_ = std::current_exception();
    stop_.request_stop();
    return false;
  }
}

void LongCall::in_python(const std::function<void()>& callback) {
  std::future<bool> has_returned;
  {
    const std::scoped_lock lock(mutex_);
    has_returned = requests_.emplace_back(Request{&callback}).has_returned.get_future();
  }
  changed_.notify_one();
  if (!has_returned.get()) throw Interrupted();
}

}  // namespace forsmith::python
