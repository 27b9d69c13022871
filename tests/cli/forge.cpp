#include <gtest/gtest.h>

#include <csignal>

#include "experiments/laboratory.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "support/file_lock.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

using ::testing::HasSubstr;

class ForgeCommand : public ::testing::Test {
 protected:
  [[nodiscard]] Words command(const Words& arguments) const {
    return forsmith_command(Words{"forge", "--dir", folder / "run", "--json"} + arguments);
  }
  [[nodiscard]] Outcome forge(const Words& arguments) const { return run_program(command(arguments)); }
  [[nodiscard]] JsonObject status() const {
    return json_of(run_forsmith({"status", "--dir", folder / "run", "--json"}));
  }
  [[nodiscard]] bool gets_under_way() const {
    return eventually(
        [&] { return std::filesystem::exists(folder / "run/result.json") && status().value("queries", 0.0) > 0; });
  }

  const std::string small = "slh-dsa-sha2-128f:h=6,d=3,k=10,a=4";
  /// Hours of work.
  const std::string tall = "slh-dsa-sha2-128f:h=30,d=15";
  TemporaryFolder folder;
};
using SlowForgeCommand = ForgeCommand;

TEST_F(ForgeCommand, SavesAForgeryThatVerifyAcceptsAndLeavesNoServer) {
  const std::string message = "<b>\"pay\" 100\r\n*1 $x %s";
  const JsonObject result = json_of(forge({small, "--message", message}));
  expect_forged(result, 1);
  EXPECT_EQ(result.value("attack", ""), "grind");
  EXPECT_EQ(folder.read("run/forgeries/1.message"), message);
  EXPECT_TRUE(succeeds(
      run_forsmith({"verify", small, "--public-key", folder / "run/public.key", "--message",
                    folder / "run/forgeries/1.message", "--signature", folder / "run/forgeries/1.signature"})));
  EXPECT_FALSE(is_locked(folder / "run/redis/lock") || is_locked(folder / "run/oracle/lock") ||
               std::filesystem::exists(folder / "run/redis.sock"));
  EXPECT_EQ(json_of(forge({small, "--message", message})), result);
  EXPECT_EQ(status(), result);
}

TEST_F(ForgeCommand, TheSameCommandMendsAForgeryFileThatWasCutShort) {
  ASSERT_TRUE(succeeds(forge({small})));
  const std::string whole = folder.read("run/forgeries/1.signature");
  std::filesystem::resize_file(folder / "run/forgeries/1.signature", 10);
  ASSERT_TRUE(succeeds(forge({small})));
  EXPECT_EQ(folder.read("run/forgeries/1.signature"), whole);
}

TEST_F(ForgeCommand, AFinishedGrindForgesANewMessageWithNoNewQuery) {
  const JsonObject first = json_of(forge({small}));
  const JsonObject second = json_of(forge({"--message", "another"}));
  expect_forged(second, 1);
  EXPECT_EQ(second.at("forgeries").at(0).value("message", ""), to_hex(as_bytes("another")));
  EXPECT_EQ(second.at("queries"), first.at("queries"));
  expect_forged(status(), 2);
}

TEST_F(ForgeCommand, AnExhaustedCampaignGoesOnUnderAHigherLimit) {
  for (const char* const attack : {"splice", "grind"}) {
    std::filesystem::remove_all(folder / "run");
    const Words campaign = {"slh-dsa-sha2-128f:h=8,d=4", "--attack", attack, "--seed", "05"};
    const JsonObject limited = json_of(forge(campaign + Words{"--max-queries", "1e3"}), 1);
    EXPECT_EQ(std::pair(limited.value("status", ""), limited.value("queries", 0)),
              std::pair(std::string("exhausted"), 1000));
    const JsonObject resumed = json_of(forge(campaign));
    expect_forged(resumed, 1);
    std::filesystem::remove_all(folder / "run");
    EXPECT_EQ(json_of(forge(campaign)).at("queries_needed"), resumed.at("queries_needed"));
  }
}

TEST_F(ForgeCommand, QueriesThatABudgetRefusedDoNotCountAgainstTheLimit) {
  const auto queries_under = [&](const char* budget) {
    const OracleProcess oracle({"slh-dsa-sha2-128f:h=8,d=4", "--state", folder / "state", "--budget", budget});
    return json_of(forge({"--oracle", oracle.address(), "--attack", "splice", "--max-queries", "3000"}), 1)
        .value("queries", 0);
  };
  EXPECT_EQ(queries_under("100"), 100);
  EXPECT_EQ(queries_under("100"), 100);
  EXPECT_EQ(queries_under("1e6"), 3000);
}

TEST_F(ForgeCommand, ADifferentCampaignInTheSameFolderIsRefused) {
  const Words campaign = {small, "--attack", "splice", "--seed", "01"};
  const JsonObject result = json_of(forge(campaign));
  EXPECT_TRUE(fails_with(forge({"slh-dsa-sha2-128f:h=4"}), 2, "different campaign"));
  EXPECT_TRUE(fails_with(forge({small, "--attack", "grind"}), 2, "with the attack splice"));
  EXPECT_TRUE(fails_with(forge({small, "--seed", "02"}), 2, "another --seed"));
  EXPECT_TRUE(fails_with(forge(campaign + Words{"--targets", "2"}), 2, "other targets"));
  EXPECT_TRUE(fails_with(forge({"--oracle", OracleProcess({small}).address()}), 2, "another key"));
  EXPECT_EQ(status(), result);
}

TEST_F(ForgeCommand, MistakesAndMissingServersGetOneLineAndChangeNothing) {
  const std::string gone = OracleProcess({small}).address();
  EXPECT_TRUE(fails_with(forge({"slh-dsa-shake-128f:h=12,d=5"}), 2, "does not divide"));
  EXPECT_TRUE(fails_with(forge({small, "--attack", "grnd"}), 2, "did you mean 'grind'"));
  EXPECT_TRUE(fails_with(forge({small, "--attack", "cheat"}), 2, "does not apply"));
  EXPECT_TRUE(fails_with(forge({small, "--memory", "10"}), 2, "--memory"));
  EXPECT_TRUE(fails_with(forge({small, "--targets", "10001"}), 2, "10"));
  EXPECT_TRUE(fails_with(forge({"slh-dsa-shake-128f"}), 2, "--max-time"));
  EXPECT_TRUE(fails_with(forge({}), 2, "name a SCHEME"));
  EXPECT_TRUE(fails_with(forge({small, "--oracle", gone}), 3, "cannot reach the oracle"));
  EXPECT_TRUE(fails_with(forge({small, "--redis", "unix://" + folder / "none"}), 3, "cannot reach Redis"));
  EXPECT_TRUE(fails_with(forge({tall, "--oracle", OracleProcess({small}).address()}), 2, "signs with"));
  EXPECT_TRUE(fails_with(run_forsmith({"status", "--dir", folder / "run"}), 2, "no campaign"));
  EXPECT_FALSE(std::filesystem::exists(folder / "run"));
  EXPECT_TRUE(fails_with(run_forsmith({"forge", small, "--dir", folder.write("file", "") + "/run"}), 3, "file/run"));
}

TEST_F(ForgeCommand, ADryRunPredictsAndSignsNothing) {
  const OracleProcess oracle({"slh-dsa-shake-128f:h=28,d=7"});
  const JsonObject plan = json_of(forge({"--oracle", oracle.address(), "--dry-run", "--memory", "256M"}));
  EXPECT_EQ(plan.value("status", ""), "planned");
  EXPECT_LT(plan.value("predicted_seconds_low", 0.0), plan.value("predicted_seconds_high", 0.0));
  EXPECT_LE(plan.value("predicted_memory_bytes", 1e30), 256 << 20);
  EXPECT_NEAR(std::log2(plan.value("predicted_queries", 0.0)), 33.8, 0.3);
  EXPECT_EQ(oracle.connect().info().queries, 0);
  EXPECT_FALSE(std::filesystem::exists(folder / "run"));
}

TEST_F(ForgeCommand, CountsWhatTheOracleCountsWithEitherRequest) {
  for (const Words& options :
       {Words{"--attack", "splice", "--whole-signatures"}, {"--attack", "splice"}, {"--whole-signatures"}}) {
    std::filesystem::remove_all(folder / "run");
    const OracleProcess oracle({"slh-dsa-sha2-128f:h=2,d=2,k=6,a=3"});
    const JsonObject result = json_of(forge(Words{"--oracle", oracle.address(), "--targets", "3"} + options));
    expect_forged(result, 3);
    EXPECT_EQ(result.value("queries", 0U), oracle.connect().info().queries);
  }
}

TEST_F(ForgeCommand, AMessageThatAnyReplicaHasSignedIsNoForgery) {
  const OracleProcess one({small, "--campaign-seed", "01"});
  const OracleProcess other({small, "--campaign-seed", "01"});
  static_cast<void>(other.connect().sign(as_bytes("signed")));
  const JsonObject result = json_of(
      forge({"--oracle", one.address(), "--oracle", other.address(), "--message", "signed", "--message", "new"}), 1);
  EXPECT_EQ(result.at("forgeries").size(), 1);
  EXPECT_THAT(result.value("reason", ""), HasSubstr("has itself signed"));
  EXPECT_GT(std::min(one.connect().info().queries, other.connect().info().queries), 10);
  EXPECT_TRUE(
      fails_with(forge({"--oracle", one.address(), "--oracle", OracleProcess({small}).address()}), 2, "no replica"));
}

TEST_F(ForgeCommand, ResumesAfterAnInterruptOrAKillAndRefusesASecondRun) {
  const Words campaign = {tall, "--max-time", "1h", "--memory", "4M", "--threads", "1"};
  double queries = 0;
  for (const int signal : {SIGINT, SIGKILL, SIGTERM}) {
    Process run(command(campaign));
    ASSERT_TRUE(gets_under_way());
    ASSERT_TRUE(eventually(
        [&] { return status().value("status", "") == "running" && status().value("queries", 0.0) > queries; }));
    if (signal == SIGINT) {
      EXPECT_TRUE(fails_with(forge(campaign), 2, "another forge"));
    }
    queries = status().value("queries", 0.0);
    run.signal_group(signal);
    EXPECT_EQ(run.wait().exit_code, signal == SIGKILL ? 137 : 130);
    EXPECT_EQ(status().value("status", ""), "interrupted");
    EXPECT_TRUE(
        eventually([&] { return !is_locked(folder / "run/redis/lock") && !is_locked(folder / "run/oracle/lock"); }));
  }
  const JsonObject stopped = json_of(forge({tall, "--max-time", "0.1s", "--memory", "4M"}), 1);
  EXPECT_THAT(stopped.value("reason", ""), HasSubstr("--max-time"));
  EXPECT_GE(stopped.value("queries", 0.0), queries);
}

TEST_F(ForgeCommand, AFullDiskIsAClearErrorAndLosesNothing) {
  // A limit on the size of files fails the writes of Redis as a full disk does.
  // The oracle runs outside the limit, or its ledger might be the first to reach it.
  const OracleProcess signer({"slh-dsa-sha2-128f:h=4,d=2"});
  const Words campaign = {"--oracle", signer.address(), "--attack", "splice", "--targets", "40"};
  const Outcome full = run_program(under_ulimit("-f 100", command(campaign)));
  EXPECT_EQ(full.exit_code, 3);
  EXPECT_THAT(full.err, HasSubstr("the private Redis stopped"));
  expect_forged(json_of(forge(campaign)), 40);
}

/// Signs honestly for the first queries, and after that flips one byte of each prefix or signature that has it.
class LyingScheme final : public sphincs_plus::SphincsPlus {
 public:
  LyingScheme(const SphincsPlus& honest, bool in_prefixes, std::size_t byte, std::uint64_t from_query)
      : SphincsPlus(honest.set(), Backend::fastest), in_prefixes_(in_prefixes), byte_(byte), from_query_(from_query) {}

  [[nodiscard]] std::unique_ptr<Signer> signer(ByteView secret_key) const override {
    return std::make_unique<Liar>(*this, SphincsPlus::signer(secret_key));
  }

 private:
  struct Liar final : Signer {
    Liar(const LyingScheme& lying, std::unique_ptr<Signer> real) : scheme(&lying), honest(std::move(real)) {}

    [[nodiscard]] Bytes public_key() const override { return honest->public_key(); }
    [[nodiscard]] Bytes sign(const Message& message, const SignOptions& options) const override {
      Bytes signature = honest->sign(message, options);
      if (!scheme->in_prefixes_ && load_big_endian(message.bytes().data(), 5) >= scheme->from_query_)
        signature[scheme->byte_] ^= 1U;
      return signature;
    }
    void prefixes(const NumberedMessages& messages, OutRows out) const override {
      honest->prefixes(messages, out);
      for (std::size_t i = 0; i < messages.count && scheme->in_prefixes_ && scheme->byte_ < out.bytes; ++i) {
        if (messages.first + i >= scheme->from_query_) out[i][scheme->byte_] ^= 1U;
      }
    }

    const LyingScheme* scheme;
    std::unique_ptr<Signer> honest;
  };

  bool in_prefixes_;
  std::size_t byte_;
  std::uint64_t from_query_;
};

TEST_F(ForgeCommand, ALyingOracleEndsInAClearError) {
  const auto honest = make_scheme(small);
  for (const auto& [in_prefixes, byte, from_query] :
       {std::tuple{true, 0U, 0U}, {true, 0U, 1U}, {true, 20U, 1U}, {false, 2000U, 1U}}) {
    for (const char* const attack : {"splice", "grind"}) {
      std::filesystem::remove_all(folder / "run");
      const LyingScheme scheme(dynamic_cast<const sphincs_plus::SphincsPlus&>(*honest), in_prefixes, byte, from_query);
      const LocalOracle liar(scheme, {.secret_key = oracle::campaign_key(scheme, {})});
      EXPECT_TRUE(
          fails_with(forge({"--oracle", liar.endpoint().text(), "--attack", attack, "--targets", "8", "--seed", "01"}),
                     3, " sent "))
          << attack << byte;
    }
  }
}

TEST_F(SlowForgeCommand, ForgesThePapersTablesSevenAndEight) {
  for (const auto& [height, targets] : {std::pair{12, 1U}, {12, 16U}, {18, 1U}, {18, 64U}}) {
    std::filesystem::remove_all(folder / "run");
    const std::string spec = "slh-dsa-shake-128f:d=3,h=" + std::to_string(height);
    const Outcome outcome =
        run_program(command({spec, "--attack", "splice", "--targets", std::to_string(targets), "--seed", "01"}),
                    {.timeout = std::chrono::seconds(500)});
    expect_forged(json_of(outcome), targets);
  }
}

TEST_F(SlowForgeCommand, SpliceNeedsLittleMemoryAtAnyHeight) {
  const Outcome outcome =
      forge({"slh-dsa-sha2-128f:h=24", "--attack", "splice", "--max-queries", "2^24", "--threads", "2"});
  EXPECT_EQ(json_of(outcome, 1).value("queries", 0), 1 << 24);
  EXPECT_LT(outcome.peak_memory, 100'000'000);
}

}  // namespace
}  // namespace forsmith::testing
