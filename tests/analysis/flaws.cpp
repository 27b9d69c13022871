#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <set>

#include "analysis/flaws/flawed.hpp"
#include "analysis/flaws/graft_model.hpp"
#include "analysis/flaws/pooled_secrets.hpp"
#include "analysis/flaws/rebuild_model.hpp"
#include "analysis/flaws/reused_key.hpp"
#include "analysis/flaws/steer_model.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/sphincs_plus/constant_sum.hpp"
#include "schemes/sphincs_plus/wots.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

sphincs_plus::Parameters flawed_set(const std::string& values) {
  return sphincs_plus::parse_parameters(SchemeSpec("slh-dsa-sha2-128f:" + values)).value();
}

/// The digits of a random value, for either encoding.
sphincs_plus::Digits random_word(const sphincs_plus::Parameters& set, std::mt19937_64& random) {
  for (Bytes value(set.n);;) {
    for (std::uint8_t& byte : value) byte = static_cast<std::uint8_t>(random());
    if (set.sum == 0) return wots_digits(set, value);
    if (const sphincs_plus::ConstantSum code(set); code.accepts(value.data(), set.sum))
      return code.digits(value.data());
  }
}

TEST(FlawModels, ChainPositionsAreFoundWithoutTheValue) {
  const auto set = flawed_set("w=16");
  const auto suite = make_suite(set, Bytes(set.n, 1), Backend::fastest);
  const sphincs_plus::Position key{5, 3, 2};
  const sphincs_plus::WotsKeys secret(*suite, Bytes(set.n, 2), {&key, 1});
  std::mt19937_64 random(1);
  for (int round = 0; round < 20; ++round) {
    const auto known = random_word(set, random);
    const auto other = random_word(set, random);
    Bytes known_nodes(set.wots_bytes());
    Bytes nodes(set.wots_bytes());
    secret.reveal(0, known, known_nodes);
    secret.reveal(0, other, nodes);
    nodes[7 * set.n] ^= 1U;
    std::vector<std::optional<unsigned>> expected(other.begin(), other.end());
    expected[7].reset();
    EXPECT_EQ(chain_positions(*suite, key, known_nodes, known, nodes), expected);
  }
}

TEST(FlawModels, TheSignableChanceIsTheShareOfSignableValues) {
  for (const char* values : {"n=4,w=8", "n=4,w=8,sum=35", "n=5,w=4,sum=28"}) {
    const auto set = flawed_set(values);
    std::mt19937_64 random(2);
    auto lowest = random_word(set, random);
    for (int use = 0; use < 3; ++use)
      std::ranges::transform(lowest, random_word(set, random), lowest.begin(), std::ranges::min);
    constexpr int tries = 400'000;
    double signable = 0;
    for (int i = 0; i < tries; ++i) {
      const std::uint64_t value = random();
      signable += is_signable(set, lowest, reinterpret_cast<const std::uint8_t*>(&value)) ? 1 : 0;
    }
    const double expected = tries * wots_signable_chance(set, lowest);
    EXPECT_GT(expected, 50) << values;
    EXPECT_NEAR(signable, expected, 4 * std::sqrt(expected)) << values;
  }
}

TEST(FlawModels, ReusedWotsCKeysHaveTheKnownMedians) {
  // Counted by a separate program, for n = 16, w = 16 and a sum of 240.
  const WotsReuseModel model(flawed_set("sum=240"));
  EXPECT_NEAR(model.log2_chance_quantile(2, 0.5), -38, 1.5);
  EXPECT_NEAR(model.log2_chance_quantile(3, 0.5), -24, 1);
  EXPECT_NEAR(model.log2_chance_quantile(4, 0.5), -18.5, 1);
}

TEST(FlawModels, PooledSecretsOpenWholeBranchesOnly) {
  PooledSecrets pool(flawed_set("h=4,d=2,k=1,a=3"));
  const auto add = [&](std::uint64_t tree, std::uint32_t leaf) { pool.add({tree}, {&leaf, 1}); };
  const auto openable = [&](std::uint64_t tree) {
    std::set<std::uint32_t> leaves;
    for (std::uint32_t leaf = 0; leaf < 8; ++leaf) {
      if (pool.can_open({tree}, {&leaf, 1})) leaves.insert(leaf);
    }
    return leaves;
  };
  add(0, 0);
  for (const std::uint32_t leaf : {2, 3, 4, 5, 6}) add(1, leaf);
  EXPECT_EQ(openable(0), (std::set<std::uint32_t>{0, 2, 3}));
  EXPECT_EQ(openable(1), (std::set<std::uint32_t>{2, 3, 4, 5, 6}));
  EXPECT_TRUE(openable(2).empty());
  EXPECT_DOUBLE_EQ(pool.bits(), 4);
  add(2, 7);
  EXPECT_EQ(openable(0), (std::set<std::uint32_t>{0, 2, 3, 4, 5, 6, 7}));
}

TEST(FlawModels, RebuildAgreesWithSimulatedPools) {
  std::mt19937_64 random(3);
  for (const auto& [values, signatures] :
       {std::pair("h=20,d=10,k=4,a=4", 40), std::pair("h=20,d=10,k=20,a=5", 330), std::pair("h=4,d=2,k=3,a=4", 30)}) {
    const auto set = flawed_set(values);
    constexpr int keys = 60;
    double mean = 0;
    for (int key = 0; key < keys; ++key) {
      PooledSecrets pool(set);
      std::vector<std::uint32_t> leaves(set.k);
      for (int i = 0; i < signatures; ++i) {
        for (std::uint32_t& leaf : leaves) leaf = static_cast<std::uint32_t>(random() & low_mask(set.a));
        pool.add({random() & low_mask(set.h)}, leaves);
      }
      mean += pool.chance() / keys;
    }
    EXPECT_NEAR(rebuild_bits(set, signatures), -std::log2(mean), 0.5) << values;
  }
  EXPECT_NEAR(rebuild_bits(flawed_set("h=66"), 1024), 56, 0.01);
  EXPECT_NEAR(rebuild_bits(flawed_set("h=66"), 1), 66 + 33 * 6, 0.01);
}

TEST(FlawModels, GraftAgreesWithSimulatedFaults) {
  for (const char* values : {"n=8,h=6,d=3", "n=8,h=6,d=3,sum=120,z=2"}) {
    const auto set = flawed_set(values);
    constexpr int signatures = 60;
    std::mt19937_64 random(4);
    std::vector<double> cheapest;
    for (int signer = 0; signer < 61; ++signer) {
      // The lowest digits of each key, by layer and number. A key starts from its right value.
      std::map<std::pair<unsigned, std::uint64_t>, sphincs_plus::Digits> keys;
      double bits = 1000;
      for (int i = 0; i < signatures; ++i) {
        if (random() % 4 != 0) continue;
        const auto layer = static_cast<unsigned>(1 + random() % 2);
        auto& lowest =
            keys.try_emplace({layer, random() & low_mask(6 - 2 * layer)}, random_word(set, random)).first->second;
        std::ranges::transform(lowest, random_word(set, random), lowest.begin(), std::ranges::min);
        bits = std::min(bits, graft_bits(set, layer, lowest));
      }
      cheapest.push_back(bits);
    }
    std::ranges::sort(cheapest);
    const GraftModel model(set, parse_flaw("faults"));
    EXPECT_NEAR(-model.log_success(signatures, 0.5) / std::numbers::ln2, cheapest[30], 0.7) << values;
    EXPECT_LT(model.bits(signatures), cheapest[30]) << values;
  }
}

TEST(FlawModels, GraftFallsWithSignaturesAndOnlySigningTwiceStopsIt) {
  const auto scheme = make_scheme("slh-dsa-sha2-128f");
  const auto bits = [&](const char* flaw, double signatures) {
    return attack_on_flaw(*scheme, parse_flaw(flaw)).bits(signatures);
  };
  double before = bits("faults", 1);
  EXPECT_TRUE(std::isinf(before));
  for (int log2_signatures = 1; log2_signatures <= 64; ++log2_signatures) {
    const double now = bits("faults", std::exp2(log2_signatures));
    EXPECT_LE(now, before + 0.01) << log2_signatures;
    before = now;
  }
  EXPECT_NEAR(before, std::log2(8 + 1), 0.01);
  EXPECT_GT(bits("faults,verify", 1000), bits("faults", 1000));
  EXPECT_LT(bits("faults,verify", 1000), bits("faults", 1000) + 1.5);
  EXPECT_TRUE(std::isinf(bits("faults,sign-twice", 0x1p64)));
}

TEST(FlawModels, SteerIsTheLeastTotalOfMessagesAndTries) {
  // With k = 1 and far fewer messages than leaves, the total is m + 2^(h+a)/m, which is least at m = 2^((h+a)/2).
  EXPECT_NEAR(steer_bits(flawed_set("h=20,k=1,a=10")), 16, 0.01);
  EXPECT_NEAR(steer_bits(flawed_set("h=20,k=1,a=10,z=5")), 21, 0.01);
  // With u uses of each instance, the total is about 2^22 u + (2^24 / u)^6. Its least is 2^40.03, at u = 2^17.8.
  EXPECT_NEAR(steer_bits(flawed_set("h=22,d=1,k=6,a=24")), 40.03, 0.05);
}

TEST(FlawModels, AFlawWithoutAModelIsNotPriced) {
  const auto pricing = [](const char* spec, const char* flaw) {
    return [=] { (void)analyse_flawed(*make_scheme(spec), parse_flaw(flaw)); };
  };
  EXPECT_THAT(pricing("slh-dsa-sha2-128f", "truncated-tree"), refuses("assume that it breaks the key"));
  EXPECT_THAT(pricing("slh-dsa-sha2-128f:mitigation=pk-index", "faults"), refuses("no attack is modelled"));
}

}  // namespace
}  // namespace forsmith::testing
