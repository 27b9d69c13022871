#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/cost/repeat.hpp"
#include "analysis/cost/replay.hpp"
#include "analysis/cost/wots_reuse.hpp"
#include "mitigations/mitigation.hpp"
#include "schemes/sphincs_plus/wots.hpp"
#include "tests/analysis/cost/simulation.hpp"

namespace forsmith::testing {
namespace {

using sphincs_plus::Parameters;
using Digits = std::vector<unsigned>;

Parameters patched_set(const std::string& values, bool extra_tree = false) {
  const std::string mitigation = extra_tree ? "extra-tree" : "pk-index";
  return *sphincs_plus::parse_parameters(SchemeSpec("slh-dsa-shake-128f:" + values + ",mitigation=" + mitigation));
}

Parameters wots_set(unsigned n, unsigned w) {
  Parameters set;
  set.n = n;
  set.w = w;
  return set;
}

void sign_random_value(const Parameters& set, Digits& lowest, Random& random) {
  Bytes value(set.n);
  for (std::uint8_t& byte : value) byte = static_cast<std::uint8_t>(random());
  const Digits digits = sphincs_plus::wots_digits(set, value);
  lowest.resize(digits.size(), 255);
  std::ranges::transform(lowest, digits, lowest.begin(), [](auto x, auto y) { return std::min(x, y); });
}

Digits lowest_after(const Parameters& set, unsigned uses, Random& random) {
  Digits lowest;
  for (unsigned use = 0; use < uses; ++use) sign_random_value(set, lowest, random);
  return lowest;
}

TEST(WotsChance, EqualsACountOfEveryValue) {
  Random random(5);
  for (unsigned log_w = 1; log_w <= 8; ++log_w) {
    const Parameters set = wots_set(2, 1U << log_w);
    for (const unsigned uses : {2, 5}) {
      const Digits lowest = lowest_after(set, uses, random);
      double signable = 0;
      for (unsigned value = 0; value < 0x10000; ++value) {
        Bytes bytes;
        append_big_endian(bytes, value, 2);
        const Digits digits = sphincs_plus::wots_digits(set, bytes);
        signable += std::ranges::equal(digits, lowest, std::greater_equal{}) ? 1 : 0;
      }
      EXPECT_NEAR(wots_signable_chance(set, lowest) * 0x10000, signable, 1e-6) << log_w << ' ' << uses;
    }
  }
}

TEST(WotsChance, OneUseSignsOnlyItsOwnValue) {
  Random random(6);
  for (const Parameters& set : {wots_set(16, 16), wots_set(32, 4), wots_set(32, 256), wots_set(24, 32)}) {
    EXPECT_NEAR(std::log2(wots_signable_chance(set, lowest_after(set, 1, random))), -8.0 * set.n, 1e-6);
  }
}

TEST(SlowWotsReuseCost, DistributionAgreesWithPlainSampling) {
  const Parameters set = patched_set("h=20");
  const WotsReuseModel model(set);
  Random random(7);
  for (const unsigned uses : {2, 3, 4, 7, 20}) {
    std::vector<double> log2_chances;
    double mean = 0;
    constexpr int keys = 4000;
    for (int i = 0; i < keys; ++i) {
      const double chance = wots_signable_chance(set, lowest_after(set, uses, random));
      log2_chances.push_back(std::log2(chance));
      mean += chance / keys;
    }
    EXPECT_NEAR(model.log2_mean_chance(uses), std::log2(mean), 0.5) << uses;
    EXPECT_NEAR(model.log2_chance_quantile(uses, 0.5), quantile_of(log2_chances, 0.5), 1) << uses;
    EXPECT_NEAR(model.log2_chance_quantile(uses, 0.9), quantile_of(log2_chances, 0.9), 0.7) << uses;
  }
}

struct SimulatedRun {
  double queries = 0;
  double success = 0;
};

SimulatedRun simulate_wots_reuse(const Parameters& set, const WotsReuseModel& model, const PatchedCosts& costs,
                                 const Forecast& plan, Random& random) {
  const int checkpoint = static_cast<int>(plan.queries) / 40 + 1;
  struct Key {
    Digits lowest;
    int uses = 0;
    double chance = 0;
  };
  std::unordered_map<std::uint64_t, Key> keys;
  SimulatedRun run;
  for (; model.worth_going_on(costs, plan, run.queries, run.success); run.queries += checkpoint) {
    for (int i = 0; i < checkpoint; ++i) {
      Key& key = keys[random_bits(random, set.h)];
      // A key's first value is drawn only when it matters.
      if (++key.uses == 1) continue;
      if (key.uses == 2) sign_random_value(set, key.lowest, random);
      sign_random_value(set, key.lowest, random);
      const double before = std::exchange(key.chance, wots_signable_chance(set, key.lowest));
      run.success = set.fors_trees() > set.k ? std::max(run.success, key.chance)
                                             : run.success + (key.chance - before) / std::exp2(set.h);
    }
  }
  return run;
}

TEST(SlowWotsReuseCost, PlanIsWhatTheRuleDoesOnSimulatedKeys) {
  Random random(8);
  for (const auto& [h, extra_tree] : {std::pair{10U, true}, {20U, true}, {8U, false}, {12U, false}}) {
    const Parameters set = patched_set("h=" + std::to_string(h), extra_tree);
    const WotsReuseModel model(set);
    const PatchedCosts costs = default_patched_costs(set);
    const Forecast plan = model.plan(costs);
    std::vector<double> queries;
    std::vector<double> tries;
    for (int i = 0; i < 150; ++i) {
      const SimulatedRun run = simulate_wots_reuse(set, model, costs, plan, random);
      queries.push_back(run.queries);
      tries.push_back(1 / run.success);
    }
    // Runs differ by about a bit in queries, so their median has a standard error of 0.1.
    EXPECT_NEAR(std::log2(quantile_of(queries, 0.5) / plan.queries), 0, 0.25) << h;
    EXPECT_NEAR(std::log2(quantile_of(tries, 0.5) / plan.tries), 0, 0.8) << h;
  }
}

TEST(WotsReuseCost, TwoSignaturesCollideWithTheChanceOfOneKey) {
  for (const bool extra_tree : {false, true}) {
    const WotsReuseModel model(patched_set("h=66", extra_tree));
    EXPECT_TRUE(std::isinf(model.bits(1)));
    EXPECT_NEAR(model.bits(2), (extra_tree ? 66 : 132) - model.log2_mean_chance(2), 0.01);
    EXPECT_LT(model.bits(0x1p100), 0.01);
  }
}

TEST(RepeatCost, NeedsAFewDozenSignaturesAtAnyHeight) {
  const Parameters set = patched_set("h=66", true);
  EXPECT_NEAR(repeat_bits(set, 80), -34 * std::log2(1 - std::pow(63.0 / 64, 80)), 1e-9);
  const PatchedCosts costs = default_patched_costs(set);
  const Forecast plan = plan_repeat(set, costs);
  EXPECT_LE(plan.queries_high, 128);
  EXPECT_TRUE(worth_repeating(set, costs, plan.queries - 5, std::exp2(-repeat_bits(set, plan.queries - 5))));
  EXPECT_FALSE(worth_repeating(set, costs, plan.queries + 5, std::exp2(-repeat_bits(set, plan.queries + 5))));
}

TEST(ReplayCost, IsABirthdayTradeOnTheLeaves) {
  const Parameters set = patched_set("k=14,a=12");
  EXPECT_NEAR(replay_bits(set, 0x1p64), 104, 1e-9);
  EXPECT_NEAR(replay_bits(patched_set("k=128,a=30"), 0x1p64), 3840 - 64, 1e-9);
  const Forecast plan = plan_replay(set, {.query = 4});
  EXPECT_NEAR(std::log2(plan.queries), 83, 0.01);
  EXPECT_NEAR(std::log2(plan.tries), 85, 0.01);
}

}  // namespace
}  // namespace forsmith::testing
