// An oracle in front of someone else's command or library.

#include <gtest/gtest.h>

#include "tests/oracle/outside_signer.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

const std::string outside_set = "slh-dsa-shake-128f:h=2,d=1,k=6,a=3,w=4";

Outcome start_oracle(const Words& arguments, const Words& environment = {}) {
  return run_forsmith(Words{"oracle", "--listen", "127.0.0.1:0"} + arguments, {.environment = environment});
}

void expect_signs_and_judges(const OracleProcess& server, ByteView message) {
  oracle::Client client = server.connect();
  const Bytes signature = client.sign(message);
  EXPECT_TRUE(make_scheme(outside_set)->verify(client.info().public_key, message, signature));
  EXPECT_EQ(client.judge(message, signature), oracle::Verdict::queried);
  EXPECT_EQ(client.judge(as_bytes("another"), signature), oracle::Verdict::invalid);
}

TEST(SignerCommand, ServesBothFormsAndBothInterfacesAndNoMessageReachesAShell) {
  const OutsideSigner signer(outside_set);
  const std::string trap =
      "'; touch " + signer.folder() / "reached" + " #\n$(touch " + signer.folder() / "reached" + ")";
  for (const std::string habit : {"sound", "+sound", "internal", "sound {message} {signature}",
                                  "+internal '{message}' \"{signature}\"", "sound | sed -u 's/.*/\\U&\\r\\n/'"}) {
    const OracleProcess server(signer.with(habit));
    EXPECT_EQ(server.connect().info().hedged, habit.starts_with('+')) << habit;
    EXPECT_EQ(server.connect().info().queries, 0);
    for (const Bytes& message : {to_bytes(trap), Bytes(), Bytes(100'000)}) expect_signs_and_judges(server, message);
  }
  EXPECT_FALSE(std::filesystem::exists(signer.folder() / "reached"));
}

TEST(SignerCommand, IsForgedAgainstThroughTheInternalInterface) {
  const OutsideSigner signer(outside_set);
  const OracleProcess server(signer.with("internal") + Words{"--state", signer.folder() / "state"});
  expect_forged(
      json_of(run_forsmith({"forge", "--oracle", server.address(), "--dir", signer.folder() / "run", "--json"})), 1);
}

TEST(SignerCommand, OneThatHangsDiesOrPrintsRubbishIsNamedWithItsOwnWords) {
  const OutsideSigner signer(outside_set);
  const std::string says = "echo no token >&2; ";
  const std::string files = " # {message} {signature}";
  for (const auto& [line, cause] :
       std::vector<std::pair<std::string, std::string>>{{"exit 7", "exited with 7"},
                                                        {"kill -9 $$", "killed by signal 9"},
                                                        {"exit 7" + files, "exited with 7"},
                                                        {"true" + files, "wrote no file"},
                                                        {"echo hello; cat", "printed 'hello', which is not hex"},
                                                        {"cat", "gave 24 bytes"},
                                                        {"cp {message} {signature}", "gave 24 bytes"},
                                                        {"yes | tr -d '\\n'", "the signer command"}}) {
    const Outcome outcome = start_oracle(signer.running(says + line));
    EXPECT_TRUE(fails_with(outcome, 3, cause));
    EXPECT_TRUE(fails_with(outcome, 3, "no token"));
  }
  for (const std::string& line : {std::string("sleep 1000"), "sleep 1000" + files}) {
    EXPECT_TRUE(
        fails_with(start_oracle(signer.running(line) + Words{"--signer-timeout", "0.2s"}), 3, "--signer-timeout"));
  }
  EXPECT_TRUE(fails_with(start_oracle(signer.running("no-such-signer")), 3, "not found"));
  EXPECT_TRUE(fails_with(start_oracle(signer.running("sign {message}")), 2, "or neither"));
  Words wrong_key = signer.with("sound");
  wrong_key.back() = signer.folder().write("other.pub", std::string(64, 'a'));
  EXPECT_TRUE(fails_with(start_oracle(wrong_key), 2, "does not verify"));
}

TEST(SignerCommand, IsStartedAnewAfterItFails) {
  const OutsideSigner signer(outside_set);
  const OracleProcess server(signer.with("refuses-long"));
  EXPECT_THAT([&] { static_cast<void>(server.connect().sign(Bytes(5000))); },
              ::testing::ThrowsMessage<EnvironmentError>(::testing::HasSubstr("the token takes 4,096 bytes")));
  expect_signs_and_judges(server, as_bytes("short"));
}

TEST(SignerLibrary, MayHaveOnlyTheAttachedFunctionsOrTheInternalInterface) {
  for (const char* const prefix : {"attached", "picnic", "test"}) {
    for (const char* const interface : {"SIGNER_INTERNAL=1", "UNUSED=1"}) {
      const OracleProcess server({outside_set, "--signer", FORSMITH_SIGNER, "--symbol-prefix", prefix},
                                 {"SIGNER_SCHEME=" + outside_set, interface});
      for (const Bytes& message : {to_bytes("a"), Bytes()}) expect_signs_and_judges(server, message);
    }
  }
}

TEST(SignerLibrary, OneThatAbortsExitsOrHangsIsNamed) {
  for (const auto& [how, cause] :
       {std::pair{"aborts", "aborted"}, {"exits", "called exit"}, {"hangs", "did not return"}}) {
    const std::string timeout = std::string(how) == "hangs" ? "0.2s" : "60s";
    EXPECT_TRUE(fails_with(
        start_oracle({outside_set, "--signer", FORSMITH_SIGNER, "--symbol-prefix", "test", "--signer-timeout", timeout},
                     {"SIGNER_SCHEME=" + outside_set, std::string("SIGNER_BREAKS=") + how}),
        3, cause));
  }
}

TEST(Oracle, PlantsAFlawAndItsStateServesNoOther) {
  const TemporaryFolder folder;
  const Words arguments = {"slh-dsa-shake-128f:h=4,d=2,k=6,a=3,w=4", "--state", folder / "state"};
  {
    const OracleProcess server(arguments + Words{"--flaw", "faults=1"});
    oracle::Client client = server.connect();
    EXPECT_NE(client.sign(as_bytes("a")), client.sign(as_bytes("a")));
    EXPECT_EQ(client.info().queries, 2);
  }
  EXPECT_TRUE(fails_with(start_oracle(arguments), 2, "the flaw faults"));
  EXPECT_TRUE(fails_with(start_oracle(arguments + Words{"--flaw", "public-r", "--require", "10"}), 2, "--require"));
}

}  // namespace
}  // namespace forsmith::testing
