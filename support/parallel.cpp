#include "support/parallel.hpp"

#include <omp.h>

#include <atomic>
#include <exception>

namespace forsmith {

void set_thread_count(unsigned threads) {
  omp_set_num_threads(threads == 0 ? omp_get_num_procs() : static_cast<int>(threads));
}

unsigned thread_count() { return omp_in_parallel() != 0 ? 1 : static_cast<unsigned>(omp_get_max_threads()); }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count < 2 || thread_count() == 1) {
    for (std::size_t i = 0; i < count; ++i) task(i);
    return;
  }
  std::exception_ptr failure;
  std::atomic<bool> failed = false;
#pragma omp parallel for schedule(dynamic) default(none) shared(count, task, failure, failed)
  for (std::size_t i = 0; i < count; ++i) {
    try {
      if (!failed) task(i);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace forsmith
