#include <nlohmann/json.hpp>

#include "support/text.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/shell.hpp"

namespace forsmith::testing {
namespace {

using ::testing::HasSubstr;

TEST(SlowCommandLine, EveryCommandsExampleRuns) {
  const std::string names = run_forsmith({"--complete", ""}).out;
  ASSERT_THAT(names, HasSubstr("keygen\n"));
  for (const std::string_view name : split(trimmed(names), '\n')) {
    const Outcome help = run_forsmith({std::string(name), "--help"});
    ASSERT_TRUE(succeeds(help));
    const std::string example = help.out.substr(help.out.find("\nExample:\n") + 10);
    EXPECT_THAT(example, HasSubstr("forsmith " + std::string(name)));
    EXPECT_TRUE(succeeds(run_shell(example))) << example;
    EXPECT_THAT(run_forsmith({"--help"}).out, HasSubstr("\n  " + std::string(name) + ' '));
  }
}

TEST(CommandLine, VersionNamesTheCommit) {
  EXPECT_THAT(run_forsmith({"--version"}).out,
              ::testing::MatchesRegex("forsmith [0-9.]+ \\(commit ([0-9a-f]+(-dirty)?|unknown)\\)\n"));
}

TEST(CommandLine, MistakesGetOneLineAndExitTwo) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{}, "name a command"},
      {{"keygem"}, "did you mean 'keygen'"},
      {{"new\nline"}, "'new\\x0aline'"},
      {{"sign", "--secretkey", "a"}, "did you mean '--secret-key'"},
      {{"keygen", "slh-dsa-shake-128f", "--public-key", "a"}, "--secret-key FILE is required"},
      {{"schemes", "slh-dsa-shake-128x"}, "did you mean 'slh-dsa-shake-128s'"},
      {{"schemes", "slh-dsa-shake-128f:h=12,", "d=3"}, "unexpected argument 'd=3'"},
      {{"schemes", "--threads"}, "--threads needs a value"},
      {{"schemes", "--threads=", "--json"}, "--threads: '' is not a count"},
      {{"schemes", "--threads", "0"}, "from 1 to 1024"},
      {{"schemes", "--threads=1", "--threads=2"}, "only once"},
      {{"schemes", "--json=no"}, "--json takes no value"},
      {{"schemes", "--backend", "portible"}, "did you mean 'portable'"},
  };
  for (const auto& [arguments, cause] : mistakes) EXPECT_TRUE(fails_with(run_forsmith(arguments), 2, cause)) << cause;
}

TEST(CommandLine, OnlyALikelySlipGetsASuggestion) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{"report", "--overuse", "1"}, "it is an option of search"},
      {{"schemes", "lms"}, "unknown scheme 'lms'"},
      {{"schemes", "sphincs+-sha256-128f-simple"}, "round 3.0"},
      {{"schemes", "slh-dsa-shake-128f:y=1"}, "has no parameter 'y'"},
      {{"schemes", "--backend", "gpu"}, "this processor runs"},
      {{"frobnicate", "--help"}, "unknown command"},
      {{"help", "frobnicate"}, "unknown command"},
  };
  for (const auto& [arguments, cause] : mistakes) {
    const Outcome outcome = run_forsmith(arguments);
    EXPECT_TRUE(fails_with(outcome, 2, cause)) << cause;
    EXPECT_THAT(outcome.err, ::testing::Not(HasSubstr("did you mean")));
  }
}

TEST(CommandLine, ValuesStayAsTyped) {
  for (const std::string value : {"[[aabb]]", "[a,b]", "[]", "a=", "++", "report"}) {
    EXPECT_TRUE(fails_with(run_forsmith({"schemes", "--backend", value}), 2, "back end '" + value + "'"));
    EXPECT_TRUE(fails_with(run_forsmith({"schemes", "--backend=" + value}), 2, "back end '" + value + "'"));
    EXPECT_TRUE(fails_with(run_forsmith({"report", "--out", "unwritten.html", value}), 2, "'" + value + "'"));
  }
}

TEST(CommandLine, HelpIsACommandToo) {
  EXPECT_THAT(run_forsmith({"help", "sign"}).out, HasSubstr("--deterministic"));
  EXPECT_EQ(run_forsmith({"help", "sign"}).out, run_forsmith({"sign", "--help"}).out);
  EXPECT_EQ(run_forsmith({"--help", "sign"}).out, run_forsmith({"sign", "-h"}).out);
  EXPECT_EQ(run_forsmith({"help"}).out, run_forsmith({"--help"}).out);
}

TEST(CommandLine, CommonOptionsMayComeFirst) {
  const Outcome outcome = run_forsmith({"--threads", "1", "--json", "schemes", "SLH-DSA-SHAKE-128f: h=12, d=3"});
  const auto result = nlohmann::ordered_json::parse(outcome.out);
  EXPECT_EQ(result.at("scheme"), "slh-dsa-shake-128f:n=16,h=12,d=3,k=33,a=6,w=16");
  EXPECT_EQ(result.at("h"), 12);
  EXPECT_EQ(result.at("public_key_bytes"), 32);
  EXPECT_EQ(result.at("signature_bytes"), 16 * (1 + 33 * 7 + 12 + 3 * 35));
  EXPECT_EQ(result.at("backends").back(), "portable");
}

TEST(CommandLine, SchemesListsEveryNamedSet) {
  EXPECT_THAT(run_forsmith({"schemes"}).out,
              ::testing::ContainsRegex("\nslh-dsa-shake-128f +n=16,h=66,d=22,k=33,a=6,w=16 +32 +17,088 "));
}

TEST(CommandLine, AReaderThatLeavesIsNoErrorButAFullDiskIs) {
  EXPECT_TRUE(succeeds(run_shell("forsmith schemes | true")));
  EXPECT_TRUE(fails_with(run_shell("forsmith schemes > /dev/full"), 3, "No space left"));
}

TEST(CommandLine, AnInterruptExits130) {
  // Opening the pipe for writing returns only once the program has opened it too.
  const Outcome outcome = run_shell(
      "mkfifo key; forsmith sign slh-dsa-shake-128f --secret-key key --message m --signature s &\n"
      "exec 3> key; kill -INT $!; exec 3>&-; wait $!");
  EXPECT_EQ(outcome.exit_code, 130) << outcome.err;
}

TEST(CommandLine, CompletionOffersCommandsOptionsAndValues) {
  EXPECT_EQ(run_forsmith({"--complete", "ke"}).out, "keygen\n");
  EXPECT_EQ(run_forsmith({"--complete", "sign", "--det"}).out, "--deterministic\n");
  EXPECT_EQ(run_forsmith({"--complete", "sign", "--json", "slh-dsa-shake-256f"}).out, "slh-dsa-shake-256f\n");
  EXPECT_EQ(run_forsmith({"--complete", "sign", "--prehash", "shak"}).out, "shake-128\nshake-256\n");
  EXPECT_EQ(run_forsmith({"--complete", "sign", "--message", "a"}).out, ":files\n");
}

TEST(CommandLine, SurvivesAnOddEnvironment) {
  EXPECT_TRUE(succeeds(run_shell(R"(forsmith keygen slh-dsa-sha2-128f:h=4,d=2 --secret-key key --public-key key.pub
    env --ignore-signal=CHLD forsmith check slh-dsa-sha2-128f:h=4,d=2 --public-key key.pub --signatures 4 --signer-command \
      'forsmith sign slh-dsa-sha2-128f:h=4,d=2 --secret-key key --message {message} --signature {signature}')")));
  const Outcome piped = run_shell(R"(forsmith keygen slh-dsa-sha2-128f --secret-key key --public-key key.pub >/dev/null
    TMPDIR=missing forsmith sign slh-dsa-sha2-128f --secret-key key --message <(head -c 99M /dev/zero) --signature out)");
  EXPECT_TRUE(fails_with(piped, 3, "TMPDIR"));
}

}  // namespace
}  // namespace forsmith::testing
