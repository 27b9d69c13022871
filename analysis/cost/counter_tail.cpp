#include "analysis/cost/counter_tail.hpp"

#include <cmath>

// A geometric number of tries is an exponential time rounded up. The rounding moves the mean and the far quantiles
// alike, so the excess is that of the exponential times, whose sum has a tail in closed form.

namespace forsmith {
namespace {

/// The mean cost of the exponential time, or 0 if there is no search.
double exponential_scale(const CounterSearch& search) {
  return search.mean_tries > 1 ? search.try_cost / -std::log1p(-1 / search.mean_tries) : 0;
}

/// The chance that one exponential with mean `once`, plus `repeats` with mean `each`, exceeds `total`.
double exponential_sum_tail(double once, double each, unsigned repeats, double total) {
  if (each == 0) return std::exp(-total / once);
  // With Poisson terms P(j) of mean y, the repeated part alone exceeds the total with chance P(0) + ... +
  // P(repeats - 1). Otherwise the single part must make up the rest, with chance P(repeats) 1F1(1; repeats + 1; x).
  const double y = total / each;
  const double x = once > 0 ? y - total / once : 0;
  const bool recurs = std::abs(x) > repeats;
  double poisson = std::exp(-y);
  double alone = 0;
  double made_up = recurs ? std::exp(-total / once) : 0;
  for (unsigned j = 0; j < repeats; ++j) {
    alone += poisson;
    // The recurrence of 1F1 in its second argument is stable for a large x, and its series for a small one.
    if (recurs) made_up = y / x * (made_up - poisson);
    poisson *= y / (j + 1);
  }
  if (once == 0 || recurs) return alone + made_up;
  for (unsigned j = repeats + 1; std::abs(poisson) > 1e-14; ++j) {
    made_up += poisson;
    poisson *= x / j;
  }
  return alone + made_up;
}

}  // namespace

double search_excess(const CounterSearch& once, const CounterSearch& repeated, unsigned repeats, double tail) {
  const double single = exponential_scale(once);
  const double each = repeats > 0 ? exponential_scale(repeated) : 0;
  const double mean = single + repeats * each;
  if (mean == 0) return 0;
  // No such sum has a heavier tail than one exponential with the same mean.
  double low = mean;
  double high = mean * -std::log(tail);
  while (high - low > 1e-9 * mean) {
    const double middle = (low + high) / 2;
    (exponential_sum_tail(single, each, repeats, middle) > tail ? low : high) = middle;
  }
  return high - mean;
}

}  // namespace forsmith
