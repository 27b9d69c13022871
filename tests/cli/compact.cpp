#include <nlohmann/json.hpp>

#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

constexpr const char* small_compact_set = "sphincs+c-shake-128f:h=4,d=2,k=8,a=5";

TEST(CompactCommands, ADryRunOfSpliceCountsItsCountersAndExpectsAForgery) {
  const Outcome plan = run_forsmith({"forge", small_compact_set, "--attack", "splice", "--targets", "2", "--dry-run"});
  ASSERT_TRUE(succeeds(plan));
  EXPECT_THAT(plan.out, ::testing::ContainsRegex("offline tries +512 "));
  EXPECT_THAT(plan.out, ::testing::Not(::testing::HasSubstr("no forgery is expected")));
}

TEST(CompactCommands, SearchAndEstimateGiveTheSameCosts) {
  const auto found = nlohmann::json::parse(run_forsmith({"search", "--signatures", "2^20", "--bits", "128", "--compact",
                                                         "--max-sign-hashes", "1e6", "--json"})
                                               .out)
                         .at("sets")
                         .at(0);
  const auto estimated =
      nlohmann::json::parse(run_forsmith({"estimate", found.at("scheme"), "--signatures", "2^20", "--json"}).out);
  for (const char* const field :
       {"keygen_calls", "sign_hashes", "sign_p999_calls", "worst_verify_hashes", "signature_bytes"})
    EXPECT_NEAR(found.at(field), estimated.at(field), 1) << field;
  EXPECT_EQ(found.at("security_bits"), estimated.at("security_bits"));
}

}  // namespace
}  // namespace forsmith::testing
