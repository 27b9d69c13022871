#include "analysis/cost/grind.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "analysis/cost/splice.hpp"
#include "tests/analysis/cost/simulation.hpp"

namespace forsmith::testing {
namespace {

double total_cost(const ForsShape& shape, const GrindCosts& costs, const Forecast& plan) {
  return plan.queries * (costs.query + costs.record * std::exp2(plan.watched_bits) / std::exp2(shape.h)) + plan.tries;
}

TEST(SlowGrindCost, QuantilesOfCoverageAgreeWithSimulatedKeys) {
  constexpr ForsShape shape{6, 33, 6};
  constexpr int queries = 24 << shape.h;
  Random random(3);
  for (const unsigned watched_bits : {0, 3, 6}) {
    std::vector<double> bits;
    for (int run = 0; run < 2000; ++run) {
      SimulatedKey key(shape, watched_bits, random);
      for (int i = 0; i < queries; ++i) key.sign();
      bits.push_back(-std::log2(key.success_per_try()));
    }
    for (const double probability : {0.1, 0.5, 0.9}) {
      EXPECT_NEAR(quantile_of(bits, 1 - probability), grind_bits_quantile(shape, watched_bits, queries, probability),
                  watched_bits == 0 ? 1.5 : 0.8);
    }
    EXPECT_GT(quantile_of(bits, 0.5), subset_bits_after(shape, queries) + (shape.h - watched_bits) + 1);
  }
}

TEST(SlowGrindCost, PlanIsWhatTheRuleDoesOnSimulatedKeys) {
  constexpr ForsShape shape{7, 33, 6};
  Random random(4);
  for (const GrindCosts costs : {GrindCosts{}, {.query = 1e5, .targets = 8}, {.max_queries = 5000}}) {
    const Forecast plan = plan_grind(shape, costs);
    const int checkpoint = static_cast<int>(plan.queries) / 100;
    std::vector<double> queries(120);
    std::vector<double> tries;
    for (double& count : queries) {
      SimulatedKey key(shape, plan.watched_bits, random);
      for (; worth_querying(shape, costs, plan.watched_bits, count, key.success_per_try()); count += checkpoint) {
        for (int i = 0; i < checkpoint; ++i) key.sign();
      }
      tries.push_back(costs.targets / key.success_per_try());
    }
    EXPECT_NEAR(quantile_of(queries, 0.5) / plan.queries, 1, 0.025);
    EXPECT_NEAR(quantile_of(queries, 0.1) / plan.queries_low, 1, 0.04);
    EXPECT_NEAR(quantile_of(queries, 0.9) / plan.queries_high, 1, 0.04);
    EXPECT_NEAR(std::log2(quantile_of(tries, 0.5) / plan.tries), 0, 0.4);
  }
}

TEST(GrindCost, WatchesTheCheapestSubsetThatFits) {
  constexpr ForsShape shape{20, 33, 6};
  for (const GrindCosts costs : {GrindCosts{}, {.record = 0}, {.record = 0, .memory_bytes = 1e6}}) {
    const Forecast plan = plan_grind(shape, costs);
    EXPECT_LE(plan.memory_bytes, costs.memory_bytes);
    for (unsigned bits = 0; bits <= shape.h; ++bits) {
      const Forecast other = plan_grind(shape, costs, bits);
      if (other.memory_bytes > costs.memory_bytes) continue;
      EXPECT_LE(total_cost(shape, costs, plan), total_cost(shape, costs, other) * 1.001) << bits;
    }
  }
}

TEST(GrindCost, NeedsFarFewerQueriesThanSplice) {
  constexpr ForsShape shape{28, 33, 6};
  EXPECT_NEAR(splice_mean_queries(shape, 1) / plan_grind(shape, {}).queries, 4.8, 0.1);
}

TEST(GrindCost, RuleKeepsToTheLimits) {
  constexpr ForsShape shape{10, 33, 6};
  EXPECT_TRUE(worth_querying(shape, {}, 10, 0, 0));
  EXPECT_TRUE(worth_querying(shape, {}, 10, 1000, 0));
  EXPECT_FALSE(worth_querying(shape, {.max_queries = 1000}, 10, 1000, 0));
  EXPECT_FALSE(worth_querying(shape, {.record_bytes = 10, .memory_bytes = 10000}, 10, 1000, 0));
  EXPECT_GT(plan_grind({10, 33, 30}, {}).memory_bytes, GrindCosts{}.memory_bytes);
}

}  // namespace
}  // namespace forsmith::testing
