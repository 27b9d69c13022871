#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "support/rows.hpp"

namespace forsmith {

/// Calls `advance(step, running)` for each step, where the first `running` chains have not yet ended. `steps` is in
/// falling order.
template <class Advance>
void in_lockstep(std::span<const unsigned> steps, const Advance& advance) {
  std::size_t running = steps.size();
  for (unsigned step = 0;; ++step) {
    while (running > 0 && steps[running - 1] <= step) --running;
    if (running == 0) return;
    advance(step, running);
  }
}

/// Advances packed nodes whose `steps` are in falling order. Node i belongs to the caller's chain `order[i]`.
using SortedChains =
    std::function<void(std::span<const std::uint32_t> order, std::span<const unsigned> steps, std::uint8_t* nodes)>;

/// Advances chains of unequal length. Sorting them first keeps a kernel's lanes full as the short ones end.
void advance_longest_first(std::span<const unsigned> steps, OutRows nodes, const SortedChains& advance);

}  // namespace forsmith
