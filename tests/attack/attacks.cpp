#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "experiments/laboratory.hpp"
#include "experiments/report/statistics.hpp"
#include "schemes/catalogue.hpp"
#include "support/parallel.hpp"
#include "tests/attack/valid_forgeries.hpp"

namespace forsmith::testing {
namespace {

class Attacks : public ::testing::Test {
 protected:
  /// Expects every target to be forged.
  LabResult forge(const LabCampaign& trial) {
    LabResult result = laboratory_.run(trial);
    expect_valid_forgeries(result, trial.scheme, trial.targets);
    return result;
  }

  LabResult run(const LabCampaign& trial) { return laboratory_.run(trial); }

  /// A count from each of many seeded runs, over what the model predicts.
  std::vector<double> against_model(LabCampaign trial, std::uint8_t runs,
                                    std::uint64_t CampaignResult::* count = &CampaignResult::queries_needed,
                                    double CampaignResult::* predicted = &CampaignResult::predicted_queries) {
    std::vector<double> ratios;
    for (std::uint8_t seed = 0; seed < runs; ++seed) {
      trial.seed = {seed};
      const LabResult result = forge(trial);
      ratios.push_back(static_cast<double>(result.*count) / result.*predicted);
    }
    return ratios;
  }

 private:
  Laboratory laboratory_;
};
using SlowAttacks = Attacks;

TEST_F(Attacks, SpliceAndGrindForgeOnEveryFamily) {
  for (const char* const set : {"slh-dsa-shake-128f", "slh-dsa-sha2-256f", "sphincs+-sha2-128f-robust",
                                "sphincs+-haraka-128f", "sphincs+-ascon-128f-robust", "sphincs+-skinny-128f"}) {
    for (const char* const attack : {"splice", "grind"}) forge({fmt::format("{}:h=4,d=2,k=7,a=3,w=4", set), attack, 3});
  }
}

TEST_F(Attacks, EdgeParametersAreForged) {
  for (const char* const values : {"n=4,h=1,d=1,k=1,a=1,w=2", "n=5,h=9,d=1,k=2,a=2,w=2", "n=8,h=10,d=10,k=3,a=1",
                                   "h=1,d=1,k=2,a=9", "h=2,d=2,k=128,a=1"}) {
    for (const char* const attack : {"splice", "grind"})
      forge({fmt::format("slh-dsa-sha2-128f:{}", values), attack, 2});
  }
}

TEST_F(Attacks, AHedgedOracleIsForgedAgainstWithWholeSignatures) {
  for (const char* const attack : {"splice", "grind"}) {
    const LabResult result = forge({"slh-dsa-sha2-128f:h=2,d=2,k=6,a=3", attack, 2, {}, true});
    EXPECT_EQ(result.signatures_fetched, result.queries);
  }
  forge({"slh-dsa-sha2-128f:n=8,h=2,d=2,k=6,a=3,mitigation=pk-index", "wots-reuse", 2, {}, true});
}

TEST_F(Attacks, OneSeedGivesOneOutcomeOnAnyNumberOfThreads) {
  for (const char* const attack : {"splice", "grind"}) {
    set_thread_count(1);
    const LabResult alone = forge({"slh-dsa-sha2-128f:h=8,d=4,k=12,a=4", attack, 4, {9}});
    set_thread_count(5);
    const LabResult together = forge({"slh-dsa-sha2-128f:h=8,d=4,k=12,a=4", attack, 4, {9}});
    EXPECT_EQ(alone.queries_needed, together.queries_needed);
    EXPECT_EQ(alone.trials_needed, together.trials_needed);
    EXPECT_EQ(alone.forgeries.back().signature, together.forgeries.back().signature);
  }
}

TEST_F(Attacks, FewerQueriesShiftGrindsWorkOffline) {
  LabCampaign trial{"slh-dsa-sha2-128f:h=8,d=4,k=16,a=4", "grind"};
  const LabResult unlimited = forge(trial);
  trial.limits.max_queries = unlimited.queries / 2;
  const LabResult limited = forge(trial);
  EXPECT_EQ(limited.queries, unlimited.queries / 2);
  EXPECT_GT(limited.trials_needed, unlimited.trials_needed);
}

TEST_F(Attacks, ABudgetIsSpentToItsLastQueryAndNoFurther) {
  for (const char* const attack : {"splice", "grind"}) {
    const LabResult result = run({"slh-dsa-sha2-128f:h=8,d=4", attack, 1, {}, false, 777});
    EXPECT_EQ(result.status, Status::exhausted);
    EXPECT_EQ(result.queries, 777);
    EXPECT_THAT(result.reason, ::testing::HasSubstr("budget"));
  }
}

TEST_F(SlowAttacks, MeanQueriesAgreeWithTheModel) {
  EXPECT_TRUE(report::mean_interval(against_model({"slh-dsa-sha2-128f:h=4,d=4,k=12,a=4", "splice"}, 100)).holds(1));
  EXPECT_TRUE(report::mean_interval(against_model({"slh-dsa-sha2-128f:h=4,d=4,k=12,a=4", "splice", 8}, 40)).holds(1));
  EXPECT_NEAR(report::median_interval(against_model({"slh-dsa-sha2-128f:h=10,d=10,k=16,a=4", "grind"}, 30)).centre, 1,
              0.05);
}

TEST_F(Attacks, GrindForgesOnHorst) {
  forge({"sphincs-256:h=4,d=2,k=8,a=6", "grind", 3});
  forge({"sphincs-simpira:h=6,d=3,k=100,a=6", "grind", 2});
}

TEST_F(SlowAttacks, HorstsCostAgreesWithTheModel) {
  const LabCampaign trial{"sphincs-simpira:h=10,d=10,k=16,a=8", "grind"};
  EXPECT_NEAR(report::median_interval(against_model(trial, 40)).centre, 1, 0.08);
  EXPECT_NEAR(std::log2(report::mean_interval(
                            against_model(trial, 40, &CampaignResult::trials_needed, &CampaignResult::predicted_trials))
                            .centre),
              0, 1);
}

TEST_F(Attacks, ThePatchesRejectEveryCandidateOfSpliceAndGrind) {
  for (const char* const mitigation : {"pk-index", "extra-tree"}) {
    for (const char* const attack : {"splice", "grind"}) {
      const LabResult result =
          run({fmt::format("slh-dsa-sha2-128f:h=2,d=2,k=32,a=2,mitigation={}", mitigation), attack, 20});
      EXPECT_EQ(result.status, Status::exhausted);
      EXPECT_EQ(result.candidates, 20);
      EXPECT_EQ(result.rejected, 20);
    }
  }
}

TEST_F(Attacks, WotsReuseForgesOnlyUnderAPatch) {
  for (const char* const set :
       {"slh-dsa-shake-128f:n=8,w=16", "sphincs+-sha2-128f-robust:n=24,w=2", "sphincs+-haraka-128f:n=5,w=8"}) {
    const auto trial = [&](const char* mitigation) {
      return LabCampaign{fmt::format("{},h=3,d=3,k=5,a=3,mitigation={}", set, mitigation), "wots-reuse", 2};
    };
    forge(trial("pk-index"));
    forge(trial("extra-tree"));
    EXPECT_EQ(run(trial("none")).collisions, 0);
  }
}

TEST_F(SlowAttacks, WotsReusesCostAgreesWithTheModel) {
  for (const char* const mitigation : {"pk-index", "extra-tree"}) {
    const LabCampaign trial{fmt::format("slh-dsa-sha2-128f:h=8,d=8,k=8,a=4,mitigation={}", mitigation), "wots-reuse"};
    EXPECT_NEAR(std::log2(report::median_interval(against_model(trial, 25)).centre), 0, 0.4) << mitigation;
  }
}

TEST_F(SlowAttacks, RepeatForgesAtTheFullHeightOnlyUnderAPatchAndAHedgedSigner) {
  for (const char* const mitigation : {"pk-index", "extra-tree"}) {
    const std::string spec = fmt::format("slh-dsa-shake-128f:mitigation={}", mitigation);
    EXPECT_LE(forge({spec, "repeat"}).queries, 128);
    const LabResult deterministic = run({spec, "repeat", 1, {}, false});
    EXPECT_EQ(deterministic.status, Status::exhausted);
    EXPECT_EQ(deterministic.queries, 1);
  }
  EXPECT_EQ(run({"slh-dsa-shake-128f", "repeat"}).rejected, 1);
}

TEST_F(Attacks, KeyOnlyForgesEveryPicnicWotsSetButNotPicnic) {
  for (const std::string& name : scheme_names()) {
    if (name.starts_with("picnic-wots")) {
      EXPECT_EQ(forge({name, "key-only"}).queries, 0);
    }
  }
  for (const char* const control : {"picnic-l1-fs", "picnic-l1-ur:t=55", "picnic-ascon-fs"})
    EXPECT_EQ(run({control, "key-only"}).rejected, 1);
}

TEST_F(Attacks, CheatForgesEveryKindOfPicnic) {
  for (const char* const set :
       {"picnic-l1-fs:t=1", "picnic-l1-ur:t=9", "picnic-l3-full:t=8", "picnic-skinny-ur:t=7", "picnic-ascon-fs:t=12"})
    forge({set, "cheat", 2});
}

TEST_F(SlowAttacks, CheatCostsThreeHalvesForEachRepetition) {
  std::vector<double> repetitions;
  std::vector<double> log_tries;
  for (const auto& [t, targets] : {std::pair{5, 200U}, {10, 200U}, {15, 200U}, {20, 100U}, {25, 40U}, {30, 10U}}) {
    repetitions.push_back(t);
    log_tries.push_back(std::log2(
        static_cast<double>(forge({fmt::format("picnic-l1-fs:t={}", t), "cheat", targets}).trials_needed) / targets));
  }
  EXPECT_NEAR(report::slope_interval(repetitions, log_tries).centre, std::log2(1.5), 0.03);
}

TEST_F(Attacks, InvertRecoversAKeyThatSigns) {
  const auto tries = against_model({"picnic-skinny-fig2-fs:t=20", "invert"}, 20, &CampaignResult::trials_needed,
                                   &CampaignResult::predicted_trials);
  EXPECT_TRUE(report::mean_interval(tries).holds(1)) << report::mean_interval(tries).centre;
}

}  // namespace
}  // namespace forsmith::testing
