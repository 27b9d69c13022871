#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/cost/subset.hpp"
#include "analysis/estimate.hpp"
#include "analysis/parameter_search.hpp"
#include "analysis/search/set_cost.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/sphincs_plus/constant_sum.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

/// 32 bits after 1 signature, 25 after 2 and 15 after 4, at no more than 420 hashes to sign. That limit keeps the
/// space small: it alone rules out any h, a, k, w or z past the ranges that `every_small_set` tries.
SearchRequest small_compact_request() {
  return {.security = {32, 1},
          .overuse = Requirement{25, 2},
          .max_sign_hashes = 420,
          .top = 10'000,
          .compact = true,
          .more_overuse = {{15, 4}}};
}

void add_every_encoding(sphincs_plus::Parameters set, double most_sign, std::vector<FoundSet>& sets) {
  for (set.w = 2; set.w <= 64; set.w *= 2) {
    const sphincs_plus::ConstantSum code(set);
    // Each layer has at least two keys of this many chains.
    if (2.0 * set.d * code.chains() * set.w > most_sign) continue;
    for (set.sum = 0; set.sum <= code.largest_sum(); ++set.sum) {
      if (set.sum > 0 && code.bound_bits() < 32) break;
      const HashCounts hashes = count_hashes(set);
      if (hashes.sign <= most_sign) sets.push_back({.set = set, .hashes = hashes, .calls = count_primitive_calls(set)});
    }
  }
}

void add_every_layering(sphincs_plus::Parameters set, double max_sign_hashes, std::vector<FoundSet>& sets) {
  const double left = max_sign_hashes - set.k * ((3U << set.a) - 1) - (1U << set.z);
  for (set.d = 1; set.d <= set.h; ++set.d) {
    // No WOTS+ key of 32 bits takes fewer than 64 hashes.
    if (set.h % set.d == 0 && 64 * set.d << set.h / set.d <= left) add_every_encoding(set, max_sign_hashes, sets);
  }
}

/// Every set that meets `small_compact_request`, with every z and every sum.
const std::vector<FoundSet>& every_small_set() {
  static const std::vector<FoundSet> all = [] {
    const SearchRequest request = small_compact_request();
    std::vector<FoundSet> sets;
    sphincs_plus::Parameters set = sphincs_plus::parse_parameters(SchemeSpec("slh-dsa-sha2-128s:n=4")).value();
    const auto meets = [&](const Requirement& needed) {
      return subset_bits_after({set.h, set.k, set.a, set.z}, needed.signatures) >= needed.bits;
    };
    for (set.h = 1; set.h <= 8; ++set.h) {
      for (set.a = 1; set.a <= 8; ++set.a) {
        for (set.k = 1; set.k * ((3U << set.a) - 1) < request.max_sign_hashes; ++set.k) {
          for (set.z = 0; set.z <= 9; ++set.z) {
            if (!meets(request.security) || !std::ranges::all_of(request.overuse_conditions(), meets)) continue;
            add_every_layering(set, request.max_sign_hashes, sets);
          }
        }
      }
    }
    return sets;
  }();
  return all;
}

double cost_of_found(const std::string& name, const FoundSet& found) {
  return find_set_cost(name).of(found.set.signature_bytes(), found.hashes, found.calls);
}

std::vector<FoundSet> small_sets_within(const SearchRequest& request) {
  std::vector<FoundSet> sets = every_small_set();
  for (const auto& limit : request.limits)
    std::erase_if(sets, [&](const FoundSet& found) { return cost_of_found(limit.first, found) > limit.second; });
  return sets;
}

TEST(CompactSearch, ListsWhatBruteForceLists) {
  for (const std::map<std::string, double>& limits :
       {std::map<std::string, double>{}, {{"worst-verify-calls", 90}, {"sign-p999-hashes", 900}}}) {
    SearchRequest request = small_compact_request();
    request.limits = limits;
    std::vector<FoundSet> sets = small_sets_within(request);
    std::ranges::sort(sets, {}, [](const FoundSet& one) {
      const sphincs_plus::Parameters& set = one.set;
      return std::tuple(set.signature_bytes(), one.hashes.sign, one.hashes.verify, set.h, set.d, set.k, set.a, set.w);
    });
    std::vector<std::string> expected;
    std::set<std::array<unsigned, 6>> seen;
    for (const FoundSet& one : sets) {
      const sphincs_plus::Parameters& set = one.set;
      if (seen.insert({set.h, set.d, set.k, set.a, set.w, std::min(set.sum, 1U)}).second)
        expected.push_back(set.name());
    }
    ASSERT_GT(expected.size(), 8U);
    for (const std::size_t top : {std::size_t{8}, request.top}) {
      request.top = top;
      std::vector<std::string> listed;
      for (const FoundSet& found : search_parameters(request)) listed.push_back(found.set.name());
      EXPECT_THAT(listed, ::testing::ElementsAreArray(expected.data(), std::min(top, expected.size())));
    }
  }
}

TEST(CompactSearch, DrawsTheFrontsThatBruteForceDraws) {
  for (const std::array<std::string, 2>& front : {std::array<std::string, 2>{"signature-bytes", "sign-hashes"},
                                                  {"sign-calls", "verify-hashes"},
                                                  {"worst-verify-calls", "sign-p999-hashes"},
                                                  {"keygen-hashes", "cached-sign-calls"}}) {
    SearchRequest request = small_compact_request();
    request.pareto = true;
    request.front = front;
    const auto point = [&](const FoundSet& found) {
      return std::pair(cost_of_found(front[0], found), cost_of_found(front[1], found));
    };
    std::set<std::pair<double, double>> points;
    for (const FoundSet& found : every_small_set()) points.insert(point(found));
    std::vector<std::pair<double, double>> expected;
    for (const auto& one : points) {
      if (expected.empty() || one.second < expected.back().second) expected.push_back(one);
    }
    std::vector<std::pair<double, double>> listed;
    for (const FoundSet& found : search_parameters(request)) listed.push_back(point(found));
    EXPECT_FALSE(listed.empty());
    EXPECT_EQ(listed, expected) << front[0] << ',' << front[1];
  }
}

TEST(CompactSearch, MatchesTheDesignersSizeAtNoGreaterSigningCost) {
  const Estimate designers = estimate(*make_scheme("sphincs+c-shake-128s"), {.count = 0x1p64});
  const std::vector<FoundSet> found = search_parameters({.security = {128, 0x1p64},
                                                         .base = "sphincs+c-shake-128s",
                                                         .max_sign_hashes = designers.hashes.value().sign,
                                                         .compact = true});
  ASSERT_FALSE(found.empty());
  EXPECT_LE(found.front().set.signature_bytes(), 6304U);
  for (const FoundSet& one : found) {
    const Estimate again = estimate(*make_scheme(one.set.name()), {.count = 0x1p64});
    EXPECT_EQ(again.security_bits, one.security_bits);
    EXPECT_GE(again.security_bits, 128);
    EXPECT_LE(again.hashes.value().sign, designers.hashes.value().sign);
  }
}

TEST(CompactSearch, LeavesOutEncodingsThatBindTooFewBits) {
  // At n = 24, w = 128 binds 191 bits.
  const auto widths = [](double bits) {
    std::set<unsigned> seen;
    for (const FoundSet& found :
         search_parameters({.security = {bits, 1}, .max_sign_hashes = 3e4, .top = 200, .compact = true})) {
      if (found.set.sum > 0) seen.insert(found.set.w);
    }
    return seen;
  };
  EXPECT_TRUE(widths(191).contains(128));
  EXPECT_FALSE(widths(192).contains(128));
}

TEST(CompactSearch, SetsAreNamedAfterTheirLevel) {
  const auto name = [](double bits, const char* base) {
    return search_parameters({.security = {bits, 1}, .base = base, .top = 1}).at(0).set.set_name;
  };
  EXPECT_EQ(name(192, "slh-dsa-sha2-128s"), "slh-dsa-sha2-192s");
  EXPECT_EQ(name(200, "sphincs+c-shake-128f-robust"), "sphincs+-shake-256f-robust");
  EXPECT_EQ(name(40, "slh-dsa-shake-256-24"), "slh-dsa-shake-128-24");
}

TEST(CompactSearch, RefusesUnknownAndRepeatedCosts) {
  EXPECT_THAT([] { static_cast<void>(search_parameters({.security = {32, 1}, .limits = {{"speed", 1}}})); },
              refuses("the costs are signature-bytes"));
  EXPECT_THAT(
      [] {
        static_cast<void>(
            search_parameters({.security = {32, 1}, .pareto = true, .front = {"sign-calls", "SIGN_CALLS"}}));
      },
      refuses("two different costs"));
}

}  // namespace
}  // namespace forsmith::testing
