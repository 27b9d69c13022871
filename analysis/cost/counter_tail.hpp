#pragma once

namespace forsmith {

/// A search whose tries are independent, so that their number is geometric.
struct CounterSearch {
  /// With 1 or less there is no search.
  double mean_tries = 0;
  double try_cost = 1;
};

/// One search `once` and `repeats` searches `repeated` have a total cost. This is how far above its mean lies the cost
/// that is exceeded with chance `tail`. It is right to about one try.
[[nodiscard]] double search_excess(const CounterSearch& once, const CounterSearch& repeated, unsigned repeats,
                                   double tail);

}  // namespace forsmith
