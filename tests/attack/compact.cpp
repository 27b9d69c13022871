#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "experiments/laboratory.hpp"
#include "experiments/report/statistics.hpp"
#include "tests/attack/valid_forgeries.hpp"

namespace forsmith::testing {
namespace {

class CompactAttacks : public ::testing::TestWithParam<const char*> {
 protected:
  /// Expects every target to be forged.
  LabResult forge(const LabCampaign& trial) {
    LabResult result = laboratory_.run(trial);
    expect_valid_forgeries(result, trial.scheme, trial.targets);
    return result;
  }

  /// The queries and the tries of 30 seeded runs, each divided by what the model predicts.
  std::pair<std::vector<double>, std::vector<double>> against_model(LabCampaign trial) {
    std::vector<double> queries;
    std::vector<double> tries;
    for (std::uint8_t seed = 0; seed < 30; ++seed) {
      trial.seed = {seed};
      const LabResult result = forge(trial);
      queries.push_back(static_cast<double>(result.queries_needed) / result.predicted_queries);
      if (result.predicted_trials > 0)
        tries.push_back(static_cast<double>(result.trials_needed) / result.predicted_trials);
    }
    return {queries, tries};
  }

  void record(const std::string& name, const report::Interval& ratio) {
    RecordProperty(name, fmt::format("{:.2f} ({:.2f} to {:.2f})", ratio.centre, ratio.low, ratio.high));
  }

 private:
  Laboratory laboratory_;
};
using SlowCompactAttacks = CompactAttacks;

TEST_P(CompactAttacks, SpliceAndGrindForge) {
  for (const char* const set : {"slh-dsa-shake-128f", "slh-dsa-sha2-128f", "sphincs+-haraka-128f-robust"}) {
    const std::string spec = fmt::format("{}:h=4,d=2,k=7,a=3,{}", set, GetParam());
    for (const char* const attack : {"splice", "grind"}) forge({spec, attack, 3});
  }
  const std::string hedged = fmt::format("slh-dsa-sha2-128f:h=2,d=2,k=6,a=3,{}", GetParam());
  for (const char* const attack : {"splice", "grind"}) forge({hedged, attack, 2, {}, true});
}

TEST_P(SlowCompactAttacks, SpliceCostsWhatTheModelSays) {
  const std::string spec = fmt::format("slh-dsa-sha2-128f:h=4,d=4,k=12,a=4,{}", GetParam());
  const auto [queries, tries] = against_model({spec, "splice", 4});
  record("queries", report::mean_interval(queries));
  EXPECT_TRUE(report::mean_interval(queries).holds(1));
  ASSERT_EQ(tries.empty(), spec.find("z=") == std::string::npos);
  if (tries.empty()) return;
  record("tries", report::mean_interval(tries));
  EXPECT_TRUE(report::mean_interval(tries).holds(1));
}

TEST_P(SlowCompactAttacks, GrindCostsWhatTheModelSays) {
  const auto [queries, tries] =
      against_model({fmt::format("slh-dsa-sha2-128f:h=10,d=10,k=16,a=4,{}", GetParam()), "grind", 4});
  record("queries", report::median_interval(queries));
  record("tries", report::mean_interval(tries));
  EXPECT_NEAR(report::median_interval(queries).centre, 1, 0.05);
  EXPECT_NEAR(std::log2(report::mean_interval(tries).centre), 0, 0.5);
}

const auto compact_keys = ::testing::Values("sum=250", "z=5", "sum=250,z=5");
INSTANTIATE_TEST_SUITE_P(, CompactAttacks, compact_keys);
INSTANTIATE_TEST_SUITE_P(, SlowCompactAttacks, compact_keys);

}  // namespace
}  // namespace forsmith::testing
