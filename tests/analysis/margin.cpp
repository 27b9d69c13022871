#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>

#include "analysis/estimate.hpp"
#include "schemes/catalogue.hpp"
#include "tests/support/generators.hpp"

namespace forsmith::testing {
namespace {

Estimate estimate_at(std::string_view spec, double log2_signatures, bool may_hedge = true) {
  return estimate(*make_scheme(spec), {.count = std::exp2(log2_signatures)}, {}, may_hedge);
}

TEST(Estimate, GivesThePublishedFiguresAndCapsThem) {
  const Estimate standard = estimate_at("slh-dsa-sha2-128s", 64);
  EXPECT_NEAR(*standard.subset_bits, 133.75, 0.005);
  EXPECT_EQ(standard.security_bits, 128);
  EXPECT_EQ(standard.quantum_bits(), 64);

  const Estimate short_tree =
      estimate(*make_scheme("slh-dsa-shake-128f:h=33"), {.rate = 12.5, .lifetime_seconds = 0x1p33 / 50, .signers = 4});
  EXPECT_NEAR(short_tree.security_bits, 111.86, 0.005);
  EXPECT_NEAR(short_tree.crossings.front().subset, 31.39, 0.005);
  EXPECT_NEAR(short_tree.lifetime->seconds_until_below * 50, std::exp2(31.39), 1e7);
  EXPECT_EQ(short_tree.lifetime->bits_at_life_expectancy, short_tree.security_bits);
}

TEST(Estimate, ALifetimeEndsBeforeASimulatedBoundIsCrossed) {
  const auto scheme = make_scheme("slh-dsa-shake-128f:mitigation=pk-index");
  const Estimate patched = estimate(*scheme, {.rate = 1, .lifetime_seconds = 1}, 100, false);
  EXPECT_GE(Margin(*scheme, false).security_bits(patched.lifetime->seconds_until_below - 1), 100);
}

TEST(Estimate, TheBoundIsMonotonic) {
  EXPECT_TRUE(rc::check([] {
    const ForsShape shape{any_between(1, 70), any_between(1, 127), any_between(1, 29)};
    const double signatures = std::round(std::exp2(any_between(0, 400) / 4.0));
    const double bits = subset_bits_after(shape, signatures);
    constexpr double rounding = 1e-7;
    RC_ASSERT(std::isfinite(bits));
    RC_ASSERT(subset_bits_after(shape, std::ceil(1.1 * signatures)) <= bits + rounding);
    RC_ASSERT(subset_bits_after({shape.h + 1, shape.k, shape.a}, signatures) >= bits - rounding);
    RC_ASSERT(subset_bits_after({shape.h, shape.k + 1, shape.a}, signatures) >= bits - rounding);
    RC_ASSERT(subset_bits_after({shape.h, shape.k, shape.a + 1}, signatures) >= bits - rounding);
  }));
}

TEST(SlowEstimate, IsFiniteAtEveryExtreme) {
  for (const char* const spec :
       {"slh-dsa-sha2-128f:n=4,h=1,k=1,a=1,w=2", "slh-dsa-sha2-256s:h=90,d=3,k=128,a=30,w=256", "slh-dsa-sha2-128-24",
        "slh-dsa-sha2-128f:h=1,k=1,a=1,mitigation=pk-index", "slh-dsa-sha2-256s:mitigation=extra-tree",
        "sphincs-256:h=1,k=1,a=1", "sphincs-256:h=64,k=128,a=30", "picnic-l5-ur:t=4095"}) {
    for (const double log2_signatures : {0, 100}) {
      const Estimate result = estimate_at(spec, log2_signatures);
      EXPECT_TRUE(0 <= result.security_bits && result.security_bits <= result.generic_bits) << spec;
      for (const AttackEstimate& attack : result.attacks)
        EXPECT_FALSE(std::isnan(attack.bits + attack.hashes.value_or(0))) << spec << ' ' << attack.name;
    }
  }
}

TEST(Estimate, APatchedSchemeHasItsCheapestAttackNotTheForsBound) {
  const Estimate hedged = estimate_at("slh-dsa-shake-128f:mitigation=pk-index", 7);
  EXPECT_EQ(hedged.limited_by, "repeat");
  EXPECT_LT(hedged.security_bits, 10);
  EXPECT_EQ(estimate_at("slh-dsa-shake-128f:mitigation=extra-tree", 40, false).limited_by, "wots-reuse");
  const Estimate replayed = estimate_at("slh-dsa-shake-128s:mitigation=pk-index", 64);
  EXPECT_EQ(replayed.attacks.back().name, "replay");
  EXPECT_NEAR(replayed.attacks.back().bits, 104, 0.01);
}

TEST(Estimate, ReproducesSectionThreeTwoOfTheSphincsPaper) {
  const auto row = [](double log2_signatures, double uses) {
    const std::vector<HorstUse> rows = estimate_at("sphincs-256", log2_signatures).by_uses;
    return rows.at(static_cast<std::size_t>(uses - rows.front().uses));
  };
  EXPECT_NEAR(row(50, 6).log2_chance, -9.5, 0.05);
  EXPECT_NEAR(row(50, 6).bits, 269, 0.5);
  for (const auto& [uses, quantum_bits, log2_chance] : {std::tuple{9, 125.3, -48},
                                                        {10, 122.8, -61},
                                                        {11, 120.6, -75},
                                                        {12, 118.6, -88},
                                                        {13, 116.8, -102},
                                                        {14, 115.1, -116},
                                                        {15, 113.5, -130}}) {
    EXPECT_NEAR(row(50, uses).bits / 2, quantum_bits, 0.06);
    EXPECT_EQ(std::ceil(row(50, uses).log2_chance), log2_chance);
  }
  EXPECT_GT(row(60, 26).log2_chance, -30);
  EXPECT_NEAR(row(60, 26).bits / 2, 100, 1);
}

TEST(Estimate, EachPicnicSetHasItsCheapestKnownForgery) {
  for (const auto& [spec, attack, bits] : {std::tuple{"picnic-l1-fs", "generic", 128.0},
                                           {"picnic-l1-fs:t=55", "cheat", 32.17},
                                           {"picnic-skinny-fs", "preimage", 80.0},
                                           {"picnic-wots-ascon-ascon-n34-ur", "key-only", 0.0}}) {
    EXPECT_EQ(estimate_at(spec, 0).limited_by, attack);
    EXPECT_NEAR(estimate_at(spec, 0).security_bits, bits, 0.01);
  }
  EXPECT_EQ(estimate_at("picnic-skinny-fig2-fs", 0).limited_by, "invert");
}

}  // namespace
}  // namespace forsmith::testing
