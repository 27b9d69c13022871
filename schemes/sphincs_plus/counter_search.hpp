#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace forsmith::sphincs_plus {

/// The most counters that `first_counter` asks about at once.
constexpr std::size_t counter_batch = 256;

/// Tries `count` counters from `first`. Returns the offset of the first that works, or `count` if none does. Several
/// threads may call it at once.
using TryCounters = std::function<std::size_t(std::uint32_t first, std::size_t count)>;

/// The least counter from 1 to 2^32 - 1 that works, whatever the number of threads. Throws InputError if none does.
[[nodiscard]] std::uint32_t first_counter(const TryCounters& try_counters);

}  // namespace forsmith::sphincs_plus
