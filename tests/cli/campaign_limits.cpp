// What `forge` and `status` do with a folder that has been tampered with, and how a campaign keeps its limits.

#include <gtest/gtest.h>

#include <cmath>
#include <csignal>

#include "attack/campaign/store/store.hpp"
#include "tests/oracle/outside_signer.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

class ForgeFolder : public ::testing::Test {
 protected:
  [[nodiscard]] Words forge_words(const Words& arguments, const std::string& name = "run") const {
    return forsmith_command(Words{"forge", "--dir", folder / name, "--json"} + arguments);
  }
  [[nodiscard]] Outcome run_forge(const Words& arguments) const { return run_program(forge_words(arguments)); }
  [[nodiscard]] Outcome run_status() const { return run_forsmith({"status", "--dir", folder / "run"}); }
  [[nodiscard]] Outcome verify_first_forgery() const {
    return run_forsmith({"verify", tiny, "--public-key", folder / "run/public.key", "--message",
                         folder / "run/forgeries/1.message", "--signature", folder / "run/forgeries/1.signature"});
  }

  const std::string tiny = "slh-dsa-sha2-128f:n=8,h=2,d=2,k=6,a=3";
  TemporaryFolder folder;
};
using SlowForgeFolder = ForgeFolder;
using ForgeLimits = ForgeFolder;
using SlowForgeLimits = ForgeFolder;

TEST_F(ForgeFolder, FilesOfAnotherKeyOrWithAChangedByteAreWrittenAgain) {
  ASSERT_TRUE(succeeds(run_forge({tiny, "--seed", "01"})));
  std::filesystem::rename(folder / "run/forgeries", folder / "forgeries");
  std::filesystem::remove_all(folder / "run");
  std::filesystem::create_directory(folder / "run");
  std::filesystem::rename(folder / "forgeries", folder / "run/forgeries");
  ASSERT_TRUE(succeeds(run_forge({tiny, "--seed", "02"})));
  EXPECT_TRUE(succeeds(verify_first_forgery()));

  for (const char* const file : {"run/public.key", "run/forgeries/1.message", "run/forgeries/1.signature"}) {
    std::string content = folder.read(file);
    ++content.front();
    folder.write(file, content);
    ASSERT_TRUE(succeeds(run_forge({})));
    EXPECT_TRUE(succeeds(verify_first_forgery())) << file;
  }
}

TEST_F(SlowForgeFolder, AResultThatCannotBeTrustedIsRefusedByStatusAndRebuiltByForge) {
  ASSERT_TRUE(succeeds(run_program(forge_words({tiny, "--seed", "02"}, "other"))));
  const JsonObject honest = json_of(run_forge({tiny, "--seed", "01"}));
  const std::string text = folder.read("run/result.json");
  std::string changed = text;
  char& digit = changed[changed.rfind('"') - 1];
  digit = digit == '0' ? '1' : '0';
  JsonObject emptied = honest;
  emptied["forgeries"].clear();
  for (const auto& [content, cause] : {std::pair{changed, "does not verify"},
                                       {folder.read("other/result.json"), "another campaign"},
                                       {emptied.dump(), "missing"},
                                       {text.substr(0, text.size() - 100), "is damaged"}}) {
    folder.write("run/result.json", content);
    EXPECT_TRUE(fails_with(run_status(), 3, cause));
    const Outcome rebuilt = run_forge({});
    EXPECT_THAT(rebuilt.err, ::testing::HasSubstr(cause));
    EXPECT_EQ(json_of(rebuilt).at("forgeries"), honest.at("forgeries"));
    EXPECT_TRUE(succeeds(run_status()));
  }
}

TEST_F(ForgeFolder, AForgeryDamagedInRedisIsMadeAgainAndALostCampaignIsAnnounced) {
  const UsersRedis redis;
  const Words place = {"--redis", redis.url(), "--campaign", "kept"};
  ASSERT_TRUE(succeeds(run_forge(Words{tiny} + place)));
  redis.connect().run({"HSET", "forsmith:1:{kept}:forgeries", "0", "damaged"});
  EXPECT_TRUE(fails_with(run_forsmith(Words{"status"} + place), 3, "does not verify"));
  std::filesystem::remove(folder / "run/result.json");
  expect_forged(json_of(run_forge({})), 1);
  expect_forged(json_of(run_forsmith(Words{"status", "--json"} + place)), 1);

  redis.connect().run({"FLUSHALL"});
  EXPECT_THAT(run_forge({"--message", "more"}).err, ::testing::HasSubstr("has been lost, so it starts over"));
  expect_forged(json_of(run_forsmith(Words{"status", "--json"} + place)), 2);
}

TEST_F(ForgeFolder, AStartThatFailsWritesNoKey) {
  const Words campaign = {"slh-dsa-sha2-128f:n=8,h=6,d=3", "--seed", "01"};
  const UsersRedis full({"--maxmemory", "1", "--appendonly", "yes"});
  EXPECT_GT(run_forge({campaign[0], "--redis", full.url()}).exit_code, 1);
  EXPECT_FALSE(std::filesystem::exists(folder / "run/oracle"));

  ASSERT_EQ(run_forge(campaign + Words{"--max-queries", "10"}).exit_code, 1);
  std::filesystem::remove_all(folder / "run/oracle");
  EXPECT_TRUE(fails_with(run_forge({}), 3, "give the original --seed"));
  EXPECT_FALSE(std::filesystem::exists(folder / "run/oracle"));
  expect_forged(json_of(run_forge(campaign)), 1);
}

TEST_F(ForgeFolder, StatusReadsOnlyTheForgeriesThatItShows) {
  ASSERT_TRUE(succeeds(run_forge({tiny, "--targets", "6"})));
  const std::string text = folder.read("run/result.json");
  folder.write("run/result.json", text.substr(0, text.size() - 100));
  EXPECT_THAT(run_status().out, ::testing::HasSubstr("and 3 more on record, not verified again here"));
  EXPECT_TRUE(fails_with(run_forsmith({"status", "--dir", folder / "run", "--json"}), 3, "is damaged"));
}

TEST_F(SlowForgeFolder, AUsersCommandOrLibraryIsForgedAgainstAndNeverRunFromTheFolder) {
  const std::string set = "slh-dsa-sha2-128f:h=2,d=2,k=6,a=3";
  const OutsideSigner outside(set);
  for (const char* const habit : {"pure", "+pure"}) {
    std::filesystem::remove_all(folder / "run");
    expect_forged(json_of(run_forge(outside.with(habit))), 1);
    EXPECT_EQ(JsonObject::parse(folder.read("run/campaign.json")).at("hedged"), habit[0] == '+');
    expect_forged(json_of(run_forge(outside.with(habit) + Words{"--message", "more"})), 1);
  }
  EXPECT_TRUE(fails_with(run_forge({"--message", "again"}), 2, "a signer that this run was not given"));

  std::filesystem::remove_all(folder / "run");
  EXPECT_TRUE(fails_with(run_forge(outside.running("echo no token >&2; exit 1")), 3, "no token"));
  expect_forged(json_of(run_program(forge_words({set, "--signer", FORSMITH_SIGNER, "--symbol-prefix", "test_"}),
                                    {.environment = {"SIGNER_SCHEME=" + set}})),
                1);
}

TEST_F(ForgeLimits, ACampaignMustFitUnderMaxmemoryAndCanBeDeleted) {
  const UsersRedis redis({"--maxmemory", "8mb", "--appendonly", "yes"});
  const Words place = {"--redis", redis.url(), "--campaign", "room"};
  EXPECT_TRUE(fails_with(run_forge(Words{tiny, "--targets", "10000"} + place), 2, "left under its maxmemory"));
  EXPECT_EQ(redis.connect().run({"DBSIZE"}).number(), 0);
  ASSERT_TRUE(succeeds(run_forge(Words{tiny} + place)));
  EXPECT_TRUE(succeeds(run_forsmith(Words{"status", "--delete"} + place)));
  EXPECT_EQ(redis.connect().run({"DBSIZE"}).number(), 0);
  EXPECT_TRUE(fails_with(run_forsmith(Words{"status", "--delete"} + place), 2, "there is no campaign"));
}

TEST_F(ForgeLimits, ADryRunUsesAllItsMemoryAndSaysWhenNoForgeryIsExpected) {
  const auto plan = [&](const Words& arguments) { return json_of(run_forge(arguments + Words{"--dry-run"})); };
  const std::string wide = "slh-dsa-sha2-128s:h=20,d=2";
  const JsonObject roomy = plan({wide, "--max-queries", "2^28", "--memory", "64G"});
  EXPECT_EQ(roomy.value("watched_bits", 0), 20);
  EXPECT_NEAR(std::log2(roomy.value("predicted_trials", 0.0)), 56, 0.5);
  EXPECT_EQ(roomy.at("security_bits"),
            json_of(run_forsmith({"estimate", wide, "--signatures", "2^28", "--json"})).at("security_bits"));

  const OracleProcess budgeted({"slh-dsa-sha2-128f:h=8,d=4", "--budget", "100"});
  for (const auto& [arguments, cause] :
       {std::pair<Words, const char*>{{wide, "--max-queries", "2^20"}, "search_too_long"},
        {{wide, "--attack", "splice", "--max-queries", "2^20"}, "query_limit"},
        {{wide, "--max-time", "1s"}, "time_limit"},
        {{"slh-dsa-sha2-128f"}, "run_too_long"},
        {{"--oracle", budgeted.address(), "--attack", "splice"}, "budget_spent"},
        {{tiny + ",mitigation=pk-index", "--attack", "grind"}, "attack_is_futile"}}) {
    const JsonObject hopeless = plan(arguments);
    EXPECT_EQ(hopeless.at("expected_to_forge"), false) << cause;
    EXPECT_EQ(hopeless.at("expected_stop").value("cause", ""), cause);
  }
  EXPECT_EQ(plan({tiny}).at("expected_to_forge"), true);
}

TEST_F(ForgeLimits, PredictionsCountTheForgeriesAndRefuseWhatCannotFit) {
  const JsonObject plan =
      json_of(run_forge({"slh-dsa-shake-256f:h=4,d=4,k=4,a=2,w=2", "--targets", "10000", "--dry-run"}));
  EXPECT_GT(plan.value("predicted_memory_bytes", 0.0), 10'000 * 34'000.0);
  EXPECT_GT(plan.value("predicted_seconds", 0.0), 8);
  for (const char* const attack : {"grind", "splice"}) {
    EXPECT_TRUE(fails_with(
        run_forge({"slh-dsa-shake-128f:h=12,d=3", "--attack", attack, "--targets", "10000", "--memory", "64M"}), 2,
        "for its forgeries"));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "run"));
}

TEST_F(ForgeLimits, AWorkerAsksItsOwnOracle) {
  const std::string tall = "slh-dsa-sha2-128f:h=30,d=15";
  const UsersRedis redis;
  const OracleProcess leaders({tall, "--campaign-seed", "01", "--threads", "1"});
  const OracleProcess own({tall, "--campaign-seed", "01", "--threads", "1"});
  const Words place = {"--redis", redis.url(), "--campaign", "near", "--threads", "1"};
  Process leader(forge_words(Words{"--oracle", leaders.address(), "--attack", "splice", "--max-time", "1h"} + place));
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "run/result.json"); }));
  EXPECT_TRUE(fails_with(run_forsmith(Words{"worker", "--oracle", OracleProcess({tall}).address()} + place), 3,
                         "holds another key"));
  EXPECT_EQ(own.connect().info().queries, 0);
  const Process worker(forsmith_command(Words{"worker", "--oracle", own.address()} + place));
  EXPECT_TRUE(eventually([&] { return own.connect().info().queries > 0; }));
}

TEST_F(SlowForgeLimits, BatchesOfForgeriesOutliveAKill) {
  const UsersRedis redis;
  const Words campaign = {"slh-dsa-sha2-128f:h=4,d=2,k=6,a=3",
                          "--targets",
                          "1000",
                          "--memory",
                          "8M",
                          "--redis",
                          redis.url(),
                          "--campaign",
                          "many"};
  const auto stored = [&] { return redis.connect().run({"HLEN", "forsmith:1:{many}:forgeries"}).number(); };
  Process first(forge_words(campaign));
  ASSERT_TRUE(eventually([&] { return stored() > 0; }));
  first.signal(SIGKILL);
  first.wait();
  EXPECT_LT(stored(), 1000);
  expect_forged(json_of(run_forge(campaign)), 1000);
}

TEST_F(SlowForgeLimits, TheLimitOnTimeEndsASlowKeyOrASlowSignature) {
  for (const char* const scheme : {"slh-dsa-sha2-128f:h=30,d=1", "slh-dsa-sha2-128f:h=2,d=2,k=1,a=30"}) {
    std::filesystem::remove_all(folder / "run");
    const JsonObject result =
        json_of(run_forge({scheme, "--whole-signatures", "--max-time", "1s", "--threads", "1"}), 1);
    EXPECT_EQ(result.at("stop").value("cause", ""), "time_limit");
    EXPECT_THAT(result.value("reason", ""), ::testing::HasSubstr("--max-time"));
    EXPECT_EQ(result.value("queries", 1), 0);
  }
}

TEST_F(SlowForgeLimits, AFrozenOracleEndsTheRunAndDoesNotHoldUpAnInterrupt) {
  OracleProcess frozen({"slh-dsa-sha2-128f:h=30,d=15", "--threads", "1"});
  const Words campaign = {"--oracle", frozen.address(), "--attack", "splice", "--max-time", "1h", "--threads", "1"};
  Process interrupted(forge_words(campaign, "interrupted"));
  Process abandoned(forge_words(campaign));
  ASSERT_TRUE(eventually([&] {
    return std::filesystem::exists(folder / "run/result.json") &&
           std::filesystem::exists(folder / "interrupted/result.json");
  }));
  frozen.process().signal(SIGSTOP);
  interrupted.signal(SIGINT);
  EXPECT_EQ(interrupted.wait().exit_code, 130);
  EXPECT_TRUE(abandoned.is_running());
  const Outcome outcome = abandoned.wait();
  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("the oracle at"));
}

}  // namespace
}  // namespace forsmith::testing
