// `check` on signers that run as separate programs or libraries, each with one flaw planted.

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>

#include "support/files.hpp"
#include "tests/oracle/outside_signer.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

const std::string checked_set = "slh-dsa-sha2-128f:h=12,d=6,k=8,a=4";

Outcome run_check(const Words& arguments, const Words& environment = {}) {
  return run_forsmith(Words{"check", "--json"} + arguments, {.environment = environment});
}

Words kinds_with_result(const JsonObject& report, const std::string& result) {
  Words kinds;
  for (const JsonObject& test : report.at("tests")) {
    if (test.at("result") == result) kinds.push_back(test.at("kind"));
  }
  return kinds;
}

std::string finding_of_kind(const JsonObject& report, const std::string& kind) {
  for (const JsonObject& finding : report.at("findings")) {
    if (finding.at("kind") == kind) return finding.dump();
  }
  return "";
}

struct PlantedCase {
  std::string habit;
  /// The first is the flaw's own kind. The others follow from it.
  Words kinds;
  std::string words;
};

void PrintTo(const PlantedCase& planted, std::ostream* out) { *out << planted.habit; }

class CheckNames : public ::testing::TestWithParam<PlantedCase> {};

TEST_P(CheckNames, TheFlawPlantedInAProgram) {
  const auto& [habit, kinds, words] = GetParam();
  const OutsideSigner signer(checked_set);
  const JsonObject report = json_of(run_check(signer.with(habit) + Words{"--signatures", "150"}), 1);
  EXPECT_THAT(kinds_with_result(report, "failed"), ::testing::UnorderedElementsAreArray(kinds));
  EXPECT_THAT(finding_of_kind(report, kinds.front()), ::testing::HasSubstr(words));
  EXPECT_EQ(report.at("passed"), false);
}

INSTANTIATE_TEST_SUITE_P(
    Each, CheckNames,
    ::testing::Values(PlantedCase{"shared-fors", {"shared-secrets"}, "rebuild"},
                      PlantedCase{"+truncated-tree=3", {"shared-secrets"}, "tree index"},
                      PlantedCase{"faults", {"wots-reuse", "invalid-signatures"}, "graft"},
                      PlantedCase{"faults,verify", {"wots-reuse"}, "graft"},
                      PlantedCase{"fresh-fors", {"wots-reuse"}, "on layer 0"},
                      PlantedCase{"fixed-r", {"repeated-r"}, "PRF_msg"}, PlantedCase{"public-r", {"public-r"}, "zeros"},
                      PlantedCase{"picks-r", {"crowded-instances"}, "bit 0"},
                      PlantedCase{"corrupts", {"invalid-signatures"}, "layer 5"},
                      PlantedCase{"cuts-long", {"message-ignored", "invalid-signatures"}, "only the first 1024"},
                      PlantedCase{"+cuts-long", {"message-ignored", "invalid-signatures"}, "only the first 1024"},
                      PlantedCase{"stops-at-zero", {"message-ignored", "invalid-signatures"}, "only the first 24"}),
    [](const auto& planted) {
      std::string name = planted.param.habit;
      std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
      return name.starts_with('_') ? "hedged" + name : name;
    });

TEST(Check, PassesSoundSignersAndAsksForNoMoreThanItMay) {
  const OutsideSigner signer(checked_set);
  for (const std::string habit : {"sound", "+sound", "internal"}) {
    const std::string counted = "tee " + signer.folder() / "asked" + " | " + signer.command(habit);
    const JsonObject report =
        json_of(run_check(signer.running(counted) + Words{"--signatures", "100", "--require-all"}));
    EXPECT_EQ(kinds_with_result(report, "passed").size(), 7);
    EXPECT_EQ(report.at("hedged"), habit.starts_with('+'));
    EXPECT_EQ(report.at("internal_interface"), habit == "internal");
    EXPECT_EQ(report.at("signatures"), 100);
    EXPECT_LE(std::ranges::count(signer.folder().read("asked"), '\n'), 100);
  }
}

TEST(Check, WhatItCouldNotTestIsNeverPassed) {
  const OutsideSigner signer(checked_set);
  const JsonObject few =
      json_of(run_check(signer.with("shared-fors") + Words{"--signatures", "1", "--require-all"}), 1);
  EXPECT_THAT(kinds_with_result(few, "passed"), ::testing::ElementsAre("public-r", "invalid-signatures"));
  const JsonObject hurried = json_of(run_check(signer.with("sound") + Words{"--max-time", "0s"}));
  EXPECT_THAT(hurried.at("limits").dump(), ::testing::HasSubstr("time limit"));
  EXPECT_THAT(kinds_with_result(hurried, "not tested"), ::testing::Contains("crowded-instances"));
  const JsonObject token = json_of(run_check(signer.with("refuses-long") + Words{"--signatures", "20"}));
  EXPECT_THAT(token.at("limits").dump(), ::testing::HasSubstr("the token takes 4,096 bytes"));

  Words wrong_key = signer.with("sound");
  wrong_key.back() = signer.folder().write("other.pub", std::string(64, 'a'));
  const JsonObject invalid = json_of(run_check(wrong_key + Words{"--signatures", "20"}), 1);
  EXPECT_THAT(kinds_with_result(invalid, "failed"), ::testing::Contains("invalid-signatures"));
  EXPECT_THAT(kinds_with_result(invalid, "passed"), ::testing::IsEmpty());
  EXPECT_TRUE(fails_with(run_check(signer.running("echo locked >&2; exit 1")), 3, "locked"));
  EXPECT_TRUE(fails_with(run_check({checked_set}), 2, "--signer-command"));
}

TEST(Check, TheSecretKeyOfALibraryShowsWhatSignaturesAloneCannot) {
  // Signatures by a tree this tall never meet at the bottom layer.
  const std::string tall = "slh-dsa-sha2-128f:h=44,d=22,k=8,a=4,w=4";
  const auto check_library = [&](const std::string& habit, int exit_code) {
    return json_of(run_check({tall, "--signer", FORSMITH_SIGNER, "--symbol-prefix", "attached", "--signatures", "24"},
                             {"SIGNER_SCHEME=" + tall, habit}),
                   exit_code);
  };
  EXPECT_EQ(check_library("SIGNER_INTERNAL=1", 0).at("signatures"), 24);
  EXPECT_THAT(finding_of_kind(check_library("SIGNER_FLAW=truncated-tree=32", 1), "shared-secrets"),
              ::testing::HasSubstr("keeps 32 of the 42 bits of the tree index"));
  EXPECT_THAT(finding_of_kind(check_library("SIGNER_FIXED_PRF=1", 1), "public-r"),
              ::testing::HasSubstr("differs only in its secrets"));
  // The same flaws in a program pass unseen, and the report says that they could.
  const OutsideSigner signer(tall);
  const std::string limits =
      json_of(run_check(signer.with("+truncated-tree=32") + Words{"--signatures", "24"})).at("limits").dump();
  EXPECT_THAT(limits, ::testing::HasSubstr("bits of the tree index could pass unseen"));
  EXPECT_THAT(limits, ::testing::HasSubstr("change at each call would pass unseen"));
}

TEST(Check, KeepsToAnOraclesBudgetAndSavesACaptureThatAuditReads) {
  const TemporaryFolder folder;
  const OracleProcess server({checked_set, "--flaw", "shared-fors", "--budget", "60"});
  const JsonObject report =
      json_of(run_check({checked_set, "--oracle", server.address(), "--save", folder / "saved"}), 1);
  EXPECT_EQ(report.at("signatures"), 60);
  EXPECT_THAT(kinds_with_result(report, "failed"), ::testing::ElementsAre("shared-secrets"));
  const Outcome audit = run_forsmith(
      {"audit", checked_set, "--public-key", folder / "saved/public.key", folder / "saved/capture.csv", "--json"});
  EXPECT_EQ(JsonObject::parse(audit.out).at("findings").at(0).at("bits"), report.at("findings").at(0).at("bits"));
  EXPECT_TRUE(
      fails_with(run_check({checked_set, "--oracle", server.address(), "--save", folder / "saved"}), 2, "not empty"));
  EXPECT_TRUE(fails_with(run_check({"slh-dsa-sha2-128s", "--oracle", server.address()}), 2, "signs with"));
}

TEST(SlowCheck, TheCommandThatItPrintsMakesAForgery) {
  const OutsideSigner signer(checked_set);
  const std::string programs = std::filesystem::path(forsmith_command({}).front()).parent_path();
  for (const auto& [habit, attack] :
       {std::pair{"shared-fors", "rebuild"}, {"faults", "graft"}, {"public-r", "steer"}}) {
    const std::string command =
        json_of(run_check(signer.with(habit) + Words{"--signatures", "200"}), 1).at("forge_command");
    const JsonObject result = json_of(run_program({"bash", "-c", "PATH=$0:$PATH\n" + command + " --json", programs},
                                                  {.folder = signer.folder().path()}));
    expect_forged(result, 1);
    EXPECT_EQ(result.at("attack"), attack);
  }
}

TEST(SlowCheck, ThePagesFirstExamplePassesOpenSslWithAKeyThatOnlyItHolds) {
  const std::string openssl = oracle::environment_value("FORSMITH_OPENSSL");
  if (openssl.empty()) GTEST_SKIP() << "FORSMITH_OPENSSL names no program";
  const std::string page = read_text_file(std::string(FORSMITH_SOURCE) + "/docs/check.md", 1U << 20U);
  const std::size_t start = page.find("```sh\n") + 6;
  const std::string example = page.substr(start, page.find("```", start) - start);
  EXPECT_EQ(std::ranges::count(example, '\n'), 10);
  const TemporaryFolder folder;
  std::filesystem::create_symlink(std::filesystem::absolute(openssl), folder / "openssl");
  std::filesystem::create_symlink(forsmith_command({}).front(), folder / "forsmith");
  const Outcome outcome = run_program({"bash", "-ec", "PATH=$PWD:$PATH\n" + example},
                                      {.folder = folder.path(), .timeout = std::chrono::seconds(500)});
  EXPECT_TRUE(succeeds(outcome));
  EXPECT_THAT(outcome.out, ::testing::HasSubstr("No flaw was found."));
}

}  // namespace
}  // namespace forsmith::testing
