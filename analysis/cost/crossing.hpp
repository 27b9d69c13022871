#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>

namespace forsmith {

/// The least whole count from 1 to `most` that satisfies `reached`, which must stay true from there on; `most` if none
/// does. The answer is exact as far as a double counts, or else too high by at most the relative `tolerance`.
template <std::predicate<double> Predicate>
double first_count_where(Predicate reached, double most, double tolerance = 0) {
  double low = 0;
  double high = most;
  while (high - low > tolerance * high) {
    const double base = std::max(low, 1.0);
    const double middle = std::floor(high > 4 * base ? std::sqrt(base) * std::sqrt(high) : low + (high - low) / 2);
    if (middle <= low || middle >= high) break;
    (reached(middle) ? high : low) = middle;
  }
  return high;
}

}  // namespace forsmith
