#include "analysis/cost/subset.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <utility>

#include "analysis/cost/uses.hpp"
#include "tests/analysis/cost/simulation.hpp"

namespace forsmith::testing {
namespace {

TEST(SubsetBits, MatchesPublishedFigures) {
  EXPECT_NEAR(subset_bits({63, 14, 12}, 64), 133.749, 0.001);
  EXPECT_NEAR(subset_bits({33, 33, 6}, 33), 111.861, 0.001);
  EXPECT_NEAR(log2_signatures_at({33, 33, 6}, 128), 31.39, 0.005);
}

TEST(SubsetBits, IsBinomialWhereTheKeyIsTiny) {
  // Two signatures fall on a given one of two instances once with chance 1/2, and twice with chance 1/4.
  const double chance = std::pow(1.0 / 8, 4) / 2 + std::pow(15.0 / 64, 4) / 4;
  EXPECT_NEAR(subset_bits({1, 4, 3}, 1), -std::log2(chance), 1e-12);
}

TEST(SubsetBits, HoldsAtBothExtremes) {
  EXPECT_NEAR(subset_bits({94, 128, 30}, 0), 94 + 128 * 30, 1e-9);
  EXPECT_EQ(subset_bits({1, 128, 30}, 100), 0);
  // With 2^20 uses the spread hardly matters, so the mean count gives the answer.
  EXPECT_NEAR(subset_bits({80, 6, 24}, 100), -6 * std::log2(-std::expm1(-1.0 / 16)), 1e-4);
  EXPECT_EQ(log2_signatures_at({2, 3, 4}, 64), 0);
}

TEST(SubsetBits, AgreesWithCountedSuccesses) {
  constexpr int keys = 4000;
  constexpr int tries = 50;
  Random random(1);
  for (const auto& [shape, signatures] : {std::pair<ForsShape, int>{{1, 4, 2}, 6}, {{4, 3, 3}, 64}, {{6, 6, 2}, 256}}) {
    double successes = 0;
    for (int i = 0; i < keys; ++i) {
      SimulatedKey key(shape, shape.h, random);
      for (int j = 0; j < signatures; ++j) key.sign();
      for (int j = 0; j < tries; ++j) successes += key.covers(key.random_digest()) ? 1 : 0;
    }
    EXPECT_NEAR(-std::log2(successes / keys / tries), subset_bits_after(shape, signatures), 0.05) << shape.h;
  }
}

TEST(UseCounts, HaveTheBinomialsMeanAtEveryScale) {
  for (const unsigned h : {1, 20, 66, 94}) {
    for (const double mean : {0.5, 3.0, 143.0, 290.0, 1e6, 1e10}) {
      const double log_mean = log_mean_over_uses(h, mean * std::exp2(h), [](double uses) { return std::log(uses); });
      EXPECT_NEAR(log_mean, std::log(mean), 1e-5) << h << ' ' << mean;
    }
  }
}

ForsShape any_shape() { return {*rc::gen::inRange(1U, 95U), *rc::gen::inRange(1U, 129U), *rc::gen::inRange(1U, 31U)}; }

RC_GTEST_PROP(SubsetBits, IsMonotonic, ()) {
  const auto [h, k, a, z] = any_shape();
  const double log2_signatures = *rc::gen::resize(100, rc::gen::inRange(0, 1001)) / 10.0;
  const double bits = subset_bits({h, k, a}, log2_signatures);
  constexpr double rounding = 1e-6;
  RC_ASSERT(std::isfinite(bits) && bits >= 0);
  RC_ASSERT(subset_bits({h, k, a}, log2_signatures + 0.1) <= bits + rounding);
  RC_ASSERT(subset_bits({h + 1, k, a}, log2_signatures) >= bits - rounding);
  RC_ASSERT(subset_bits({h, k + 1, a}, log2_signatures) >= bits - rounding);
  RC_ASSERT(subset_bits({h, k, a + 1}, log2_signatures) >= bits - rounding);
}

RC_GTEST_PROP(SubsetBits, InverseIsWhereItCrosses, ()) {
  const ForsShape shape = any_shape();
  const double bits = *rc::gen::inRange(1, 257);
  const double first = std::round(std::exp2(log2_signatures_at(shape, bits)));
  RC_ASSERT(subset_bits_after(shape, first) < bits + 1e-6);
  RC_ASSERT(subset_bits_after(shape, std::floor(first * (1 - 1e-6))) >= bits);
}

}  // namespace
}  // namespace forsmith::testing
