// `forge --flaw` and `forge --capture`, with real processes.

#include <gtest/gtest.h>

#include <cmath>
#include <csignal>

#include "support/files.hpp"
#include "tests/attack/planted_capture.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

/// The command that forges from this capture, into the folder "run".
Words forge_from(const PlantedCapture& planted, const TemporaryFolder& folder) {
  return {"forge",        planted.scheme->name(),
          "--capture",    folder.write("capture.jsonl", planted.lines),
          "--public-key", folder.write("public.key", to_hex(planted.keys.public_key)),
          "--dir",        folder / "run",
          "--json"};
}

TEST(ForgeFlaw, PlantsTheFlawAndRemembersIt) {
  const TemporaryFolder folder;
  const Words in_folder = {"forge", "--dir", folder / "run", "--json"};
  const Words set = {"slh-dsa-sha2-128f:n=8,h=6,d=3,k=6,a=3"};
  const JsonObject stopped =
      json_of(run_forsmith(in_folder + set + Words{"--flaw", "faults", "--max-queries", "1"}), 1);
  EXPECT_EQ(stopped["attack"], "graft");
  expect_forged(json_of(run_forsmith(in_folder)), 1);
  EXPECT_EQ(json_of(run_forsmith({"status", "--dir", folder / "run", "--json"})).at("flaw"), "faults=0.25");
  EXPECT_TRUE(fails_with(run_forsmith(in_folder + Words{"--flaw", "faults=0.5"}), 2, "with the flaw faults=0.25"));
  EXPECT_TRUE(
      fails_with(run_forsmith({"forge", "sphincs-256", "--flaw", "faults", "--dry-run"}), 2, "only in SLH-DSA"));
}

TEST(ForgeFlaw, SteerKeepsWithinAnOraclesBudget) {
  const std::string set = "slh-dsa-sha2-128f:h=10,d=5,k=12,a=4";
  for (const auto& [budget, exit_code] : {std::pair("12", 0), std::pair("2", 1)}) {
    const TemporaryFolder folder;
    const OracleProcess oracle({set, "--flaw", "public-r", "--budget", budget});
    const JsonObject result = json_of(
        run_forsmith({"forge", "--oracle", oracle.address(), "--attack", "steer", "--dir", folder / "run", "--json"}),
        exit_code);
    EXPECT_EQ(result["queries"], oracle.connect().info().queries);
    EXPECT_EQ(result["reason"], exit_code == 0 ? "" : "the oracle's budget is spent");
  }
}

TEST(ForgeCapture, TakesTheCheapestAttackAndOnlyItsOwnCapture) {
  const TemporaryFolder folder;
  const std::string set = "slh-dsa-sha2-128f:n=8,h=12,d=6,k=6,a=3";
  const Words command = forge_from({set, "shared-fors", 60}, folder);
  EXPECT_EQ(json_of(run_forsmith(command + Words{"--dry-run"}))["expected_to_forge"], true);
  EXPECT_FALSE(std::filesystem::exists(folder / "run"));
  const JsonObject result = json_of(run_forsmith(command));
  expect_forged(result, 1);
  EXPECT_EQ(result["attack"], "rebuild");
  EXPECT_EQ(result["queries"], 60);
  expect_forged(json_of(run_forsmith(command + Words{"--targets", "3"})), 3);

  const auto refusal = [](const Words& words) {
    const Outcome outcome = run_forsmith(words);
    EXPECT_EQ(outcome.exit_code, 2);
    return outcome.err;
  };
  using ::testing::HasSubstr;
  EXPECT_THAT(refusal(command + Words{"--attack", "steer"}), HasSubstr("cannot work from a capture"));
  EXPECT_THAT(refusal(command + Words{"--flaw", "faults"}), HasSubstr("--flaw"));
  EXPECT_THAT(refusal({"forge", "--dir", folder / "run", "--targets", "4"}),
              HasSubstr("a capture that this run was not given"));
  EXPECT_THAT(refusal(forge_from({set, "shared-fors", 61}, folder)), HasSubstr("a different campaign"));
}

TEST(ForgeCapture, GivesThePriceAtOnceIfNothingIsInReach) {
  const TemporaryFolder folder;
  const Words command = forge_from({"slh-dsa-sha2-128f:h=66,k=4,a=2", "shared-fors", 16}, folder);
  const JsonObject result = json_of(run_forsmith(command), 1);
  EXPECT_EQ(result["status"], "exhausted");
  EXPECT_EQ(result["attack"], "rebuild");
  EXPECT_NEAR(std::log2(result["predicted_trials"].get<double>()), 66 - 4, 1.1);
  EXPECT_THAT(result["reason"].get<std::string>(), ::testing::HasSubstr("tries"));
  EXPECT_FALSE(std::filesystem::exists(folder / "run"));

  const JsonObject no_reuse = json_of(run_forsmith(command + Words{"--attack", "graft"}), 1);
  EXPECT_EQ(no_reuse["reason"], "the capture reveals too little");
}

TEST(ForgeCapture, SaysHowMuchOfThePriceIsForLackOfMemory) {
  const TemporaryFolder folder;
  const Words command =
      forge_from({"slh-dsa-sha2-128f:h=66,k=4,a=2", "shared-fors", 16}, folder) + Words{"--attack", "grind"};
  const auto tries_if_all_were_watched = [&](const char* memory) {
    const JsonObject result = json_of(run_forsmith(command + Words{"--memory", memory}), 1);
    const int unwatched_bits = result["stop"].value("unwatched_bits", 0);
    EXPECT_EQ(unwatched_bits + result["watched_bits"].get<int>(), 66);
    EXPECT_THAT(result["reason"].get<std::string>(), ::testing::HasSubstr("--memory"));
    return std::log2(result["predicted_trials"].get<double>()) - unwatched_bits;
  };
  EXPECT_NEAR(tries_if_all_were_watched("64M"), tries_if_all_were_watched("2G"), 0.01);
}

TEST(SlowForgeCapture, SurvivesAKillAndTakesAWorkerThatHasNoCapture) {
  const TemporaryFolder folder;
  const UsersRedis redis;
  const Words campaign = {"--redis", redis.url(), "--campaign", "capture"};
  const Words command = forge_from({"slh-dsa-sha2-128f:n=8,h=22,d=11,k=4,a=2", "shared-fors", 16}, folder) + campaign +
                        Words{"--targets", "100"};
  const auto has_searched = [&] {
    const Outcome status = run_forsmith(Words{"status", "--json"} + campaign);
    return status.out.starts_with('{') && JsonObject::parse(status.out)["offline_trials"] > 0;
  };
  Process first(forsmith_command(command + Words{"--threads", "1"}));
  ASSERT_TRUE(eventually(has_searched));
  first.signal(SIGKILL);
  first.wait();
  Process worker(forsmith_command(Words{"worker"} + campaign));
  const JsonObject result = json_of(run_forsmith(command));
  expect_forged(result, 100);
  EXPECT_EQ(result["queries"], 16);
  EXPECT_TRUE(succeeds(worker.wait()));
}

TEST(KeptResults, TheFlawedSignersWereForgedAtTheStatedSizes) {
  // `EveryForgeryVerifies` verifies these too.
  const auto kept = [](const char* name) {
    return JsonObject::parse(
        read_text_file(std::filesystem::path(FORSMITH_SOURCE) / "results/forgeries" / name, 1U << 20U));
  };
  for (const auto& [file, set] :
       {std::pair("graft-sha2-128f.json", "slh-dsa-sha2-128f"), std::pair("graft-sha2-128s.json", "slh-dsa-sha2-128s"),
        std::pair("rebuild-sha2-h33.json", "slh-dsa-sha2-128f:h=33,d=11"),
        std::pair("steer-sha2-h24.json", "slh-dsa-sha2-128f:h=24,d=8")}) {
    EXPECT_EQ(kept(file)["scheme"], make_scheme(set)->name());
    EXPECT_TRUE(std::string_view(file).starts_with(kept(file)["attack"].get<std::string>()));
  }
  EXPECT_LE(kept("steer-sha2-h24.json")["queries"], 40);
}

}  // namespace
}  // namespace forsmith::testing
