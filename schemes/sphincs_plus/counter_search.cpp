#include "schemes/sphincs_plus/counter_search.hpp"

#include <algorithm>
#include <vector>

#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace forsmith::sphincs_plus {
namespace {

constexpr std::uint64_t counter_limit = std::uint64_t{1} << 32U;

/// The first counter that works from `first` up to `end`, or `counter_limit`. Batches grow with the counter, which
/// keeps the hashes past the answer to a small share of the search.
std::uint64_t scan_counters(const TryCounters& try_counters, std::uint64_t first, std::uint64_t end) {
  constexpr std::uint64_t lanes = 8;
  while (first < end) {
    const std::uint64_t batch = std::clamp<std::uint64_t>(first / (4 * lanes) * lanes, lanes, counter_batch);
    const std::size_t count = std::min(batch, end - first);
    const std::size_t offset = try_counters(static_cast<std::uint32_t>(first), count);
    if (offset < count) return first + offset;
    first += count;
  }
  return counter_limit;
}

}  // namespace

std::uint32_t first_counter(const TryCounters& try_counters) {
  // A search this short ends before other threads would repay their start.
  constexpr std::uint64_t serial_counters = 2048;
  constexpr std::uint64_t most_batches_per_task = 64;
  std::uint64_t next = 1 + serial_counters;
  std::uint64_t found = scan_counters(try_counters, 1, next);
  while (found == counter_limit && next < counter_limit) {
    // Each round tries about an eighth as many counters as all the rounds before it.
    std::vector<std::uint64_t> answers(thread_count());
    const std::uint64_t share = counter_batch * std::clamp<std::uint64_t>(next / (8 * counter_batch * answers.size()),
                                                                          1, most_batches_per_task);
    parallel_for(answers.size(), [&](std::size_t task) {
      answers[task] =
          scan_counters(try_counters, next + task * share, std::min(next + (task + 1) * share, counter_limit));
    });
    found = std::ranges::min(answers);
    next += answers.size() * share;
  }
  if (found == counter_limit) throw InputError("no counter below 2^32 works for this signature");
  return static_cast<std::uint32_t>(found);
}

}  // namespace forsmith::sphincs_plus
