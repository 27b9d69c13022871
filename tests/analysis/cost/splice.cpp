#include "analysis/cost/splice.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <vector>

#include "tests/analysis/cost/simulation.hpp"

namespace forsmith::testing {
namespace {

TEST(SpliceCost, MeanForOneTargetIsTheExactSeries) {
  for (const ForsShape shape : {ForsShape{1, 1, 1}, {2, 3, 2}, {10, 1, 5}, {12, 33, 6}, {66, 14, 12}}) {
    const double missed = 1 - 1 / std::exp2(shape.a);
    double uses = 0;
    for (int r = 0; r < 40 << shape.a; ++r) uses += 1 - std::pow(1 - std::pow(missed, r), shape.k);
    EXPECT_NEAR(splice_mean_queries(shape, 1) / (uses * std::exp2(shape.h)), 1, 1e-4) << shape.h;
  }
}

TEST(SpliceCost, OneLeafIsGeometricFarIntoTheTail) {
  for (const double probability : {1e-3, 0.5, 1 - 1e-12}) {
    const double exact = std::log1p(-probability) / std::log1p(-0x1p-40);
    EXPECT_NEAR(splice_queries_quantile({34, 1, 6}, 1, probability) / exact, 1, 1e-6);
  }
}

TEST(SpliceCost, AgreesWithSimulationEvenWhenTargetsShareLeaves) {
  constexpr ForsShape shape{3, 5, 3};
  constexpr int runs = 2000;
  Random random(2);
  for (const std::size_t targets : {1, 4, 100}) {
    std::vector<double> needed;
    for (int run = 0; run < runs; ++run) {
      SimulatedKey key(shape, shape.h, random);
      double queries = 0;
      for (std::size_t target = 0; target < targets; ++target) {
        for (const auto digest = key.random_digest(); !key.covers(digest); ++queries) key.sign();
      }
      needed.push_back(queries);
    }
    EXPECT_NEAR(std::reduce(needed.begin(), needed.end()) / runs / splice_mean_queries(shape, targets), 1, 0.03);
    for (const double probability : {0.1, 0.9}) {
      EXPECT_NEAR(quantile_of(needed, probability) / splice_queries_quantile(shape, targets, probability), 1, 0.06);
    }
  }
}

}  // namespace
}  // namespace forsmith::testing
