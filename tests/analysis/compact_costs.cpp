#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "analysis/cost/counter_tail.hpp"
#include "analysis/cost/operation_costs.hpp"
#include "analysis/estimate.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/sphincs_plus/constant_sum.hpp"
#include "schemes/sphincs_plus/one_time_encoding.hpp"
#include "tests/support/vectors.hpp"

namespace forsmith::testing {
namespace {

sphincs_plus::Parameters set_named(const std::string& spec) {
  return sphincs_plus::parse_parameters(SchemeSpec(spec)).value();
}

double wots_tries_of(const sphincs_plus::Parameters& set) {
  return sphincs_plus::ConstantSum(set).tries_by_sum().at(set.sum);
}

/// Blockstream's calculator differs from our count of signing in three conventions: it rounds the WOTS+C tries up,
/// leaves out the top layer's root, and charges 7 compressions for each FORS+C try, in which it makes R anew.
double sign_as_blockstream_counts(const sphincs_plus::Parameters& set) {
  const HashPrices prices(set);
  const FewTimeCosts few_time = few_time_costs(set, prices);
  const OneTimeCosts one_time = one_time_costs(set, wots_tries_of(set), prices);
  return count_primitive_calls(set).sign + set.d * (std::ceil(one_time.tries) - one_time.tries) - one_time.verify -
         set.subtree_height() - prices.prf_msg() + few_time.tries * (7 - few_time.digest);
}

TEST(CompactCosts, EveryPublishedFigureIsReproduced) {
  FORSMITH_NEEDS_VECTORS();
  const auto rows = load_vectors("compact/figures.json").at("figures");
  EXPECT_GE(rows.size(), 14U);
  for (const auto& row : rows) {
    const std::string spec = row.at("scheme");
    SCOPED_TRACE(spec);
    const auto& published = row.at("published");
    const auto& recomputed = row.at("recomputed");
    const sphincs_plus::Parameters set = set_named(spec);
    if (recomputed.contains("signature_bytes")) {
      EXPECT_EQ(set.signature_bytes(), recomputed.at("signature_bytes"));
      // A signer that grinds R sends no FORS+C counter.
      EXPECT_EQ(set.signature_bytes() - (row.at("convention") == "ground-r" ? 4 : 0), published.at("signature_bytes"));
      EXPECT_NEAR(wots_tries_of(set), recomputed.at("wots_tries"), 0.005);
    }
    if (recomputed.contains("subset_bits")) {
      const Usage usage{.count = std::exp2(recomputed.at("log2_signatures").get<double>())};
      const double bits = estimate(*make_scheme(spec), usage).subset_bits.value();
      EXPECT_NEAR(bits, recomputed.at("subset_bits"), 0.0005);
      EXPECT_GE(bits, published.value("bits_at_least", 0.0));
      EXPECT_NEAR(bits, published.value("bits_rounded", bits), 0.05);
    }
    if (published.contains("sign_compressions")) {
      EXPECT_EQ(count_primitive_calls(set).keygen, published.at("keygen_compressions"));
      EXPECT_EQ(count_primitive_calls(set).verify, published.at("verify_compressions"));
      EXPECT_NEAR(sign_as_blockstream_counts(set), published.at("sign_compressions"), 1e-3);
    }
  }
}

TEST(CompactCosts, HashesFollowTheFormulas) {
  const HashCounts hashes = count_hashes(set_named("sphincs+c-shake-128f"));
  EXPECT_EQ(hashes.cached_sign, 2 + 256 + 19 * (3 * 512 - 1));
  EXPECT_EQ(hashes.keygen, (32 * 16 + 2) * 8 - 1);
  EXPECT_NEAR(hashes.sign, hashes.cached_sign + 21 * (hashes.keygen + 65.68), 0.11);
  EXPECT_EQ(hashes.verify, 2 + 19 * 10 + 21 * (32 * 15 - 240 + 1 + 1 + 3));
  EXPECT_EQ(hashes.worst_verify, hashes.verify);
  EXPECT_GT(hashes.sign_p999, hashes.sign + 6 * 256);
  const HashCounts plain = count_hashes(set_named("slh-dsa-sha2-128s"));
  EXPECT_EQ(plain.sign_p999, plain.sign);
}

TEST(CompactCosts, TheWorstCaseOfVerifyingIsTheWorstOfAllValues) {
  for (unsigned w = 2; w <= 256; w *= 2) {
    const sphincs_plus::Parameters set{.set_name = "", .n = 1, .h = 1, .d = 1, .k = 1, .a = 1, .w = w};
    unsigned most_steps = 0;
    for (unsigned value = 0; value < 256; ++value) {
      const sphincs_plus::Digits digits = wots_digits(set, Bytes{static_cast<std::uint8_t>(value)});
      most_steps = std::max(most_steps, set.chains() * (w - 1) - std::accumulate(digits.begin(), digits.end(), 0U));
    }
    // The digest, a leaf, its parent and the FORS key; then the WOTS+ key and its parent.
    EXPECT_EQ(count_hashes(set).worst_verify, 4 + most_steps + 2);
  }
}

TEST(CompactCosts, PricesCountWholeBlocks) {
  // SHAKE256 takes 136 bytes a block, so PK.seed, an address and 35 nodes of 16 bytes fill five.
  const HashPrices shake(set_named("slh-dsa-shake-128s"));
  EXPECT_EQ(shake.hash(2), 1);
  EXPECT_EQ(shake.hash(35), 5);
  EXPECT_EQ(HashPrices(set_named("sphincs+-shake-128s-robust")).hash(35), 10);
  // From n = 24 on, T is SHA-512: 22 + 51 * 24 bytes and 17 of padding fill ten blocks of 128.
  const HashPrices sha2(set_named("slh-dsa-sha2-192s"));
  EXPECT_EQ(sha2.hash(51), 10);
  EXPECT_EQ(sha2.unit(), "SHA-256 and SHA-512 compressions");
  EXPECT_EQ(HashPrices(set_named("sphincs+-haraka-128s-robust")).hash(1), 2);
}

TEST(CompactCosts, ThePercentileOfSigningAgreesWithAnExactConvolution) {
  struct Case {
    double once;
    unsigned once_cost;
    double each;
    unsigned repeats;
  };
  for (const Case& given : {Case{256, 1, 0, 3},
                            {1, 1, 66, 21},
                            {256, 4, 66, 21},
                            {64, 1, 64, 2},
                            {2, 1, 300, 1},
                            {8, 2, 20, 60},
                            {4096, 1, 10, 94}}) {
    // The distribution of the total cost, built up one geometric search at a time.
    std::vector<double> chances(32768);
    chances[0] = 1;
    double mean = 0;
    const auto add_search = [&](double tries, unsigned cost) {
      std::vector<double> next(chances.size());
      for (std::size_t total = cost; total < next.size(); ++total)
        next[total] = chances[total - cost] / tries + next[total - cost] * (1 - 1 / tries);
      chances = next;
      mean += tries * cost;
    };
    add_search(given.once, given.once_cost);
    for (unsigned i = 0; i < given.repeats && given.each > 0; ++i) add_search(given.each, 1);
    std::partial_sum(chances.begin(), chances.end(), chances.begin());
    const auto exact = static_cast<double>(std::ranges::lower_bound(chances, 0.999) - chances.begin());
    EXPECT_NEAR(mean + search_excess({given.once, 1.0 * given.once_cost}, {given.each, 1}, given.repeats, 0.001), exact,
                1.5);
  }
}

TEST(CompactCosts, SecurityIsTheLeastOfTheSubsetBoundAndTheBitsThatASignatureBinds) {
  for (const auto& [name, bits] : {std::pair{"128s", 128}, {"128f", 128}, {"192s", 191}, {"192f", 192}}) {
    const Estimate result = estimate(*make_scheme(fmt::format("sphincs+c-shake-{}", name)), {.count = 0x1p64});
    EXPECT_EQ(result.security_bits, bits) << name;
  }
  const auto subset_bits_of = [](const char* spec) {
    return estimate(*make_scheme(spec), {.count = 1e4}).security_bits;
  };
  EXPECT_DOUBLE_EQ(subset_bits_of("slh-dsa-sha2-128f:h=10,z=7"), subset_bits_of("slh-dsa-sha2-128f:h=10") + 7);
  EXPECT_DOUBLE_EQ(subset_bits_of("slh-dsa-sha2-128f:h=10,sum=240"), subset_bits_of("slh-dsa-sha2-128f:h=10"));
}

}  // namespace
}  // namespace forsmith::testing
