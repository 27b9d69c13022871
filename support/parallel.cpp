#include "support/parallel.hpp"

#include <omp.h>

#include <pthread.h>
#include <sys/resource.h>
#include <algorithm>
#include <atomic>
#include <climits>
#include <exception>

#include "support/processors.hpp"
#include "support/work_watch.hpp"

namespace forsmith {

namespace {

/// OpenMP ends the process when it cannot start a thread, so under `ulimit -v` stacks get a quarter of the limit.
unsigned threads_that_fit_address_space() {
  rlimit space{};
  if (::getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY) return INT_MAX;
  pthread_attr_t defaults;
  std::size_t stack_bytes = 1;
  ::pthread_attr_init(&defaults);
  ::pthread_attr_getstacksize(&defaults, &stack_bytes);
  ::pthread_attr_destroy(&defaults);
  return static_cast<unsigned>(std::clamp<rlim_t>(space.rlim_cur / 4 / stack_bytes, 1, INT_MAX));
}

}  // namespace

void set_thread_count(unsigned threads) {
  static const unsigned most = threads_that_fit_address_space();
  omp_set_num_threads(static_cast<int>(std::min(most, threads == 0 ? default_thread_count() : threads)));
}

unsigned thread_count() { return omp_in_parallel() != 0 ? 1 : static_cast<unsigned>(omp_get_max_threads()); }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count < 2 || thread_count() == 1) {
    for (std::size_t i = 0; i < count; ++i) task(i);
    return;
  }
  std::exception_ptr failure;
  std::atomic<bool> failed = false;
  WorkWatch* watch = WorkWatch::current();
#pragma omp parallel for schedule(dynamic) default(none) shared(count, task, failure, failed, watch)
  for (std::size_t i = 0; i < count; ++i) {
    try {
      const WorkWatch::Share share(watch);
      if (!failed) task(i);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace forsmith
