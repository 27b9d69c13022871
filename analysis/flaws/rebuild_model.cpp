#include "analysis/flaws/rebuild_model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "analysis/cost/subset.hpp"
#include "analysis/cost/uses.hpp"

namespace forsmith {

double rebuild_bits(const sphincs_plus::Parameters& set, double signatures) {
  if (signatures < 1) return std::numeric_limits<double>::infinity();
  const auto log_all_openable = [&](double uses) {
    if (uses == 0) return -std::numeric_limits<double>::infinity();
    const double log_pooled = log_leaf_revealed(set.a, std::max(0.0, signatures - uses));
    double within = std::exp(log_leaf_revealed(set.a, uses));
    double openable = within;
    for (unsigned level = 1; level <= set.a; ++level) {
      const double within_next = level == set.a ? 1 : std::exp(log_leaf_revealed(set.a - level, uses));
      openable += (within_next - within) * std::exp(log_pooled * std::exp2(level - 1));
      within = within_next;
    }
    return set.k * std::log(openable);
  };
  return set.z + std::max(0.0, -log_mean_over_uses(set.h, signatures, log_all_openable) / std::numbers::ln2);
}

}  // namespace forsmith
