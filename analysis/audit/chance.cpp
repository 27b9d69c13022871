#include "analysis/audit/chance.hpp"

#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

namespace forsmith {

double chance_of_equal_fingerprints(std::size_t bytes) {
  return std::exp2(-8.0 * static_cast<double>(bytes)) + 0x1p-64;
}

bool is_beyond_chance(std::uint64_t events, double mean, double tests) {
  const auto count = static_cast<double>(events);
  if (count <= mean) return false;
  if (mean <= 0) return true;
  // The tail is at most its first term times a geometric series. It is taken in logarithms, since it can be far too
  // small for a double.
  const double log_first_term = count * std::log(mean) - mean - boost::math::lgamma(count + 1);
  return log_first_term - std::log1p(-mean / (count + 1)) < std::log(false_alarm_rate / tests);
}

double expected_cells_hit(double cells, double draws) {
  return draws == 0 ? 0 : -cells * std::expm1(draws * std::log1p(-1 / cells));
}

bool hits_too_few_cells(double cells, std::uint64_t draws, std::uint64_t hit, double tests) {
  // The rare event is a repeat while draws are few, and an empty cell once they are many. Draw i repeats an earlier one
  // with a chance of at most i / cells.
  const auto count = static_cast<double>(draws);
  if (2 * count < cells) return is_beyond_chance(draws - hit, count * (count - 1) / 2 / cells, tests);
  const double empty = cells - static_cast<double>(hit);
  return empty > 0 &&
         is_beyond_chance(static_cast<std::uint64_t>(empty), cells * std::exp(count * std::log1p(-1 / cells)), tests);
}

}  // namespace forsmith
