#include <nlohmann/json.hpp>

#include "support/text.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

Outcome run_small_search(const std::vector<std::string>& more) {
  std::vector<std::string> arguments = {"search", "--signatures", "2^10", "--bits", "64", "--max-sign-hashes", "2e4"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return run_forsmith(arguments);
}

TEST(SearchCommand, KeepsEveryLimitAndConditionAndShowsThem) {
  std::vector<std::string> arguments = {"--compact", "--overuse", "56@2^12",
                                        "--overuse", "40@2^15",   "--max-worst-verify-calls",
                                        "500",       "--front",   "signature-bytes,sign-p999-calls"};
  EXPECT_THAT(run_small_search(arguments).out,
              ::testing::ContainsRegex(
                  "sign p999 calls +worst verify calls .* after 2\\^12 +after 2\\^15\n.*SHA-256 compressions"));
  arguments.emplace_back("--json");
  const auto sets = nlohmann::json::parse(run_small_search(arguments).out).at("sets");
  ASSERT_GT(sets.size(), 2U);
  for (std::size_t i = 0; i < sets.size(); ++i) {
    EXPECT_LE(sets[i].at("worst_verify_calls"), 500);
    EXPECT_LE(sets[i].at("sign_hashes"), 20'000);
    EXPECT_GE(sets[i].at("overuse").at(0).at("security_bits"), 56);
    EXPECT_GE(sets[i].at("overuse").at(1).at("security_bits"), 40);
    if (i == 0) continue;
    EXPECT_GT(sets[i].at("signature_bytes"), sets[i - 1].at("signature_bytes"));
    EXPECT_LE(sets[i].at("sign_p999_calls"), sets[i - 1].at("sign_p999_calls"));
  }
  const Outcome estimated = run_forsmith({"estimate", sets[0].at("scheme"), "--signatures", "2^15", "--json"});
  EXPECT_EQ(nlohmann::json::parse(estimated.out).at("security_bits"), sets[0].at("overuse").at(1).at("security_bits"));
}

TEST(SearchCommand, ListsOnlyPlainSetsUnlessAsked) {
  EXPECT_THAT(run_small_search({}).out, ::testing::Not(::testing::ContainsRegex("sum=|z=")));
  EXPECT_THAT(run_small_search({"--compact"}).out, ::testing::ContainsRegex("sum=[0-9]+,z="));
}

TEST(SearchCommand, WritesOneTableForOtherTools) {
  const std::string csv = run_small_search({"--top", "2", "--format", "csv"}).out;
  EXPECT_EQ(split(trimmed(csv), '\n').size(), 3U);
  EXPECT_THAT(csv, ::testing::ContainsRegex("^\"?scheme\"?,.*\n\"slh-dsa-sha2-128s:n=8,[a-z0-9=,]*\",[0-9]+,"));
  EXPECT_THAT(run_small_search({"--format", "markdown"}).out, ::testing::HasSubstr("| scheme | bytes |"));
  EXPECT_THAT(run_small_search({"--format", "latex"}).out, ::testing::HasSubstr("\\begin{tabular}"));
}

TEST(SearchCommand, NamesWhatIsWrongWithAnOption) {
  EXPECT_TRUE(fails_with(run_small_search({"--overuse", "50"}), 2, "--overuse: '50' is not BITS@SIGNATURES"));
  EXPECT_TRUE(fails_with(run_small_search({"--front", "sign-calls"}), 2, "not two costs"));
  EXPECT_TRUE(fails_with(run_small_search({"--front", "size,speed"}), 2, "the costs are signature-bytes"));
  EXPECT_TRUE(fails_with(run_small_search({"--format", "csv", "--json"}), 2, "not both"));
  EXPECT_EQ(run_small_search({"--max-keygen-calls", "5"}).exit_code, 1);
}

}  // namespace
}  // namespace forsmith::testing
