#pragma once

#include <cstddef>
#include <functional>

namespace forsmith {

/// How many threads `parallel_for` uses when the calling thread runs it. 0 means one for each core.
void set_thread_count(unsigned threads);

/// What `parallel_for` would use here: 1 inside another `parallel_for`.
[[nodiscard]] unsigned thread_count();

/// Calls `task(i)` for each i below `count`, on OpenMP threads. Rethrows the first exception after the join.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace forsmith
