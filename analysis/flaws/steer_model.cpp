#include "analysis/flaws/steer_model.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <cmath>

#include "analysis/cost/subset.hpp"

namespace forsmith {

double steer_bits(const sphincs_plus::Parameters& set) {
  constexpr int precision_bits = 16;
  const ForsShape shape{set.h, set.k, set.a};
  const auto log2_total = [&](double log2_messages) {
    const auto [fewer, more] = std::minmax({log2_messages, subset_bits(shape, log2_messages)});
    return more + std::log2(1 + std::exp2(fewer - more));
  };
  return set.z +
         boost::math::tools::brent_find_minima(log2_total, 0.0, std::log2(shape.saturation()), precision_bits).second;
}

}  // namespace forsmith
