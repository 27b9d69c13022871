#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "analysis/cost/subset.hpp"

namespace forsmith::testing {

using Random = std::mt19937_64;

inline std::uint64_t random_bits(Random& random, unsigned bits) { return random() & ((std::uint64_t{1} << bits) - 1); }

inline double quantile_of(std::vector<double> values, double probability) {
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(probability * static_cast<double>(values.size()))];
}

/// The leaves that random digests reveal in the first 2^watched_bits instances of a key with a <= 6.
class SimulatedKey {
 public:
  SimulatedKey(const ForsShape& shape, unsigned watched_bits, Random& random)
      : shape_(shape), random_(random), trees_(std::size_t{shape.k} << watched_bits) {}

  void sign() {
    const std::size_t first = random_bits(random_, shape_.h) * shape_.k;
    if (first >= trees_.size()) return;
    for (std::size_t tree = first; tree < first + shape_.k; ++tree) {
      trees_[tree] |= std::uint64_t{1} << random_bits(random_, shape_.a);
    }
  }

  /// The instance, then a leaf of each tree.
  std::vector<std::uint64_t> random_digest() {
    std::vector<std::uint64_t> digest{random_bits(random_, shape_.h)};
    for (unsigned tree = 0; tree < shape_.k; ++tree) digest.push_back(random_bits(random_, shape_.a));
    return digest;
  }

  [[nodiscard]] bool covers(const std::vector<std::uint64_t>& digest) const {
    for (unsigned tree = 0; tree < shape_.k; ++tree) {
      if ((trees_[digest[0] * shape_.k + tree] >> digest[1 + tree] & 1) == 0) return false;
    }
    return true;
  }

  [[nodiscard]] double success_per_try() const {
    const double leaf_share = std::exp2(-static_cast<double>(shape_.a));
    double sum = 0;
    for (std::size_t first = 0; first < trees_.size(); first += shape_.k) {
      double product = 1;
      for (unsigned tree = 0; tree < shape_.k; ++tree) product *= std::popcount(trees_[first + tree]) * leaf_share;
      sum += product;
    }
    return sum / std::exp2(shape_.h);
  }

 private:
  ForsShape shape_;
  Random& random_;
  std::vector<std::uint64_t> trees_;
};

}  // namespace forsmith::testing
