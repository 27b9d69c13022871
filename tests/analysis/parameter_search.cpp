#include "analysis/parameter_search.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "analysis/cost/subset.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith::testing {
namespace {

using SizeAndCost = std::pair<std::size_t, double>;

/// Signing is limited to 3000 hashes, which bounds h/d and a.
std::vector<SizeAndCost> brute_force(const SearchRequest& request) {
  std::vector<SizeAndCost> all;
  sphincs_plus::Parameters set{.set_name = "", .n = 4};
  const auto consider_layers = [&] {
    for (set.d = 1; set.d <= set.h; ++set.d) {
      for (set.w = 2; set.w <= 256 && set.h % set.d == 0 && set.h / set.d <= 8; set.w *= 2) {
        if (count_hashes(set).sign <= request.max_sign_hashes)
          all.emplace_back(set.signature_bytes(), count_hashes(set).sign);
      }
    }
  };
  for (set.h = 1; set.h <= 40; ++set.h) {
    for (set.a = 1; set.a <= 10; ++set.a) {
      for (set.k = 1; set.k <= 40; ++set.k) {
        const auto meets = [&](const Requirement& needed) {
          return subset_bits_after({set.h, set.k, set.a}, needed.signatures) >= needed.bits;
        };
        if (meets(request.security) && meets(*request.overuse)) consider_layers();
      }
    }
  }
  std::ranges::sort(all);
  return all;
}

std::vector<SizeAndCost> searched(const SearchRequest& request) {
  std::vector<SizeAndCost> all;
  for (const FoundSet& found : search_parameters(request)) {
    EXPECT_EQ(make_scheme(found.set.name())->sizes().signature, found.set.signature_bytes());
    all.emplace_back(found.set.signature_bytes(), found.hashes.sign);
  }
  return all;
}

TEST(ParameterSearch, AgreesWithBruteForce) {
  SearchRequest request{.security = {32, 256}, .overuse = Requirement{20, 4096}, .max_sign_hashes = 3000, .top = 50};
  const std::vector<SizeAndCost> all = brute_force(request);
  EXPECT_EQ(searched(request), std::vector(all.begin(), all.begin() + 50));

  std::vector<SizeAndCost> front;
  for (const SizeAndCost& set : all) {
    if (front.size() < 12 && (front.empty() || set.second < front.back().second)) front.push_back(set);
  }
  request.pareto = true;
  request.top = 12;
  EXPECT_EQ(searched(request), front);
}

TEST(ParameterSearch, FindsTheDraftSetsOfNistAndSmallerOnes) {
  for (const auto& [bits, bytes, draft] : {std::tuple{128.0, 4096.0, "n=16,h=22,d=1,k=6,a=24,w=4"},
                                           {192, 8192, "n=24,h=21,d=1,k=9,a=25,w=8"},
                                           {256, 16384, "n=32,h=21,d=1,k=12,a=25,w=4"}}) {
    const std::vector<FoundSet> found = search_parameters({.security = {bits, 0x1p24},
                                                           .max_signature_bytes = bytes,
                                                           .max_sign_hashes = 3e9,
                                                           .max_cached_sign_hashes = 2e9,
                                                           .max_verify_hashes = 1000,
                                                           .top = 10'000});
    ASSERT_FALSE(found.empty());
    // NIST's choice is the least product of size and verifying cost.
    const auto best = std::ranges::min_element(found, {}, [](const FoundSet& one) {
      return static_cast<double>(one.set.signature_bytes()) * one.hashes.verify;
    });
    EXPECT_THAT(best->set.name(), ::testing::EndsWith(draft));
  }
  EXPECT_TRUE(search_parameters({.security = {129, 1}, .n = 16}).empty());
}

}  // namespace
}  // namespace forsmith::testing
