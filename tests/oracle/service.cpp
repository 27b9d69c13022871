#include <gtest/gtest.h>

#include <thread>

#include "analysis/margin.hpp"
#include "schemes/catalogue.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string tiny_set = "slh-dsa-shake-128f:h=2,d=1,k=6,a=3,w=4";
const std::string tiny_seed(96, '1');

Bytes prefixes_of(oracle::Client& client, const NumberedMessages& messages, std::size_t bytes) {
  Bytes all;
  client.prefixes(messages, bytes,
                  [&](const NumberedMessages& part, Rows rows) { append(all, {rows.data, part.count * bytes}); });
  return all;
}

TEST(Oracle, SignAndPrefixesShareOneLedger) {
  const OracleProcess server({tiny_set, "--seed", tiny_seed});
  oracle::Client client = server.connect();
  const auto scheme = make_scheme(tiny_set);
  const auto signer = scheme->signer(scheme->generate(from_hex(tiny_seed)).secret_key);
  const NumberedMessages messages{as_bytes("label"), 5, 3};
  const Bytes signature = client.sign(messages[1]);
  EXPECT_EQ(signature, signer->sign(messages[1]));
  EXPECT_TRUE(same_bytes(ByteView(prefixes_of(client, messages, 40)).subspan(40, 40), ByteView(signature).first(40)));
  EXPECT_EQ(client.info().queries, 3);
  EXPECT_EQ(client.judge(messages[2], signer->sign(messages[2])), oracle::Verdict::queried);
  EXPECT_EQ(client.judge(messages[3], signer->sign(messages[3])), oracle::Verdict::forged);
  EXPECT_EQ(client.judge(messages[3], signature), oracle::Verdict::invalid);
}

TEST(Oracle, RedisCliDrivesItAndBadRequestsAreNamed) {
  const OracleProcess server({tiny_set});
  EXPECT_EQ(server.ask({"ping"}), "PONG\n");
  EXPECT_THAT(server.ask({"INFO"}), HasSubstr(R"("queries":0,"budget":null)"));
  for (const Words& request : {Words{"FLY"},
                               {"SIGN"},
                               {"PREFIXES", "", "0", "0", "16"},
                               {"PREFIXES", "", "1099511627775", "2", "16"},
                               {"PREFIXES", "", "0", "1", "99999"},
                               {"PREFIXES", "", "0", "2000000", "16"},
                               {"PREFIXES", "", "-1", "1", "1"}}) {
    EXPECT_THAT(server.ask(request), StartsWith("ERR"));
  }
  EXPECT_EQ(server.connect().info().queries, 0);
}

TEST(Oracle, AnswersPipelinedRequestsInOrder) {
  const OracleProcess server({tiny_set});
  oracle::RespStream stream = server.connect_raw();
  stream.write(as_bytes("*1\r\n$4\r\nPING\r\n*1\r\n$3\r\nFLY\r\n*3\r\n$5\r\nJUDGE\r\n$0\r\n\r\n$0\r\n\r\n"));
  EXPECT_EQ(stream.read_line(), "+PONG");
  EXPECT_THAT(stream.read_line(), StartsWith("-ERR unknown command"));
  EXPECT_EQ(stream.read_line(), "+INVALID");
}

TEST(Oracle, ABadOrStalledClientCostsOthersNothing) {
  const OracleProcess server({tiny_set});
  for (const char* const garbage : {"*2147483647\r\n", "*1\r\n$9999999999\r\n", "*1\r\n*1\r\n", "*1\r\n$4\r\nPINGxx"}) {
    oracle::RespStream stream = server.connect_raw();
    stream.write(as_bytes(garbage));
    EXPECT_THAT(stream.read_line(), StartsWith("-ERR Protocol error"));
  }
  oracle::RespStream halfway = server.connect_raw();
  halfway.write(as_bytes("*2\r\n$4\r\nSIGN\r\n$1000\r\nab"));
  oracle::RespStream not_reading = server.connect_raw();
  not_reading.write_request({as_bytes("PREFIXES"), {}, as_bytes("0"), as_bytes("1000000"), as_bytes("16")});
  EXPECT_FALSE(server.connect().sign(as_bytes("still served")).empty());
}

TEST(Oracle, TheBudgetHoldsAcrossClientsAndKills) {
  const TemporaryFolder folder;
  OracleProcess server({tiny_set, "--state", folder / "state", "--budget", "100"});
  const Bytes public_key = server.connect().info().public_key;
  std::atomic<std::uint64_t> answered = 0;
  for (std::uint64_t round = 0; round < 3; ++round) {
    std::vector<std::jthread> clients;
    for (std::uint64_t client = 0; client < 4; ++client) {
      clients.emplace_back([&, first = 1000 * (4 * round + client)] {
        oracle::Client connection = server.connect();
        try {
          answered += prefixes_of(connection, {{}, first, 11}, 1).size();
        } catch (const oracle::BudgetSpent& refusal) {
          EXPECT_THAT(refusal.what(), HasSubstr("BUDGET"));
        }
      });
    }
    clients.clear();
    server.restart();
  }
  EXPECT_EQ(answered, 99);
  EXPECT_EQ(server.connect().info().queries, 99);
  EXPECT_EQ(server.connect().info().public_key, public_key);
  EXPECT_THAT(server.ask({"SIGN", "the last"}), ::testing::Not(StartsWith("BUDGET")));
  EXPECT_THAT(server.ask({"SIGN", "one more"}), StartsWith("BUDGET"));
  EXPECT_THAT(server.ask({"SIGN", "the last"}), ::testing::Not(StartsWith("BUDGET")));
  EXPECT_TRUE(fails_with(run_forsmith({"oracle", tiny_set, "--listen", "127.0.0.1:0", "--state", folder / "state"}), 2,
                         "another oracle"));
}

TEST(Oracle, RequireTakesTheLargestBudgetThatKeepsTheBits) {
  const std::string spec = "slh-dsa-shake-128f:h=12,d=6";
  const auto budget = static_cast<double>(OracleProcess({spec, "--require", "128"}).connect().info().budget.value());
  const Margin margin(*make_scheme(spec));
  EXPECT_GE(margin.security_bits(budget), 128);
  EXPECT_LT(margin.security_bits(budget + 1), 128);
  EXPECT_TRUE(fails_with(run_forsmith({"oracle", spec, "--require", "129"}), 2, "no budget gives 129 bits"));
}

TEST(Oracle, AHedgedOneCountsEverySignatureAndHasNoPrefixes) {
  const OracleProcess server({tiny_set, "--hedged"});
  EXPECT_NE(server.connect().sign({}), server.connect().sign({}));
  EXPECT_EQ(server.connect().info().queries, 2);
  EXPECT_THAT(server.ask({"PREFIXES", "", "0", "1", "16"}), StartsWith("HEDGED"));
}

TEST(Oracle, APasswordIsAskedForAndIsNeededOffLoopback) {
  const OracleProcess server({tiny_set}, {"FORSMITH_ORACLE_PASSWORD=open sesame"});
  EXPECT_THAT(server.ask({"SIGN", "x"}), StartsWith("NOAUTH"));
  EXPECT_EQ(server.ask({"--no-auth-warning", "-a", "open sesame", "PING"}), "PONG\n");
  EXPECT_THAT(server.ask({"AUTH", "wrong"}), StartsWith("ERR"));
  EXPECT_TRUE(fails_with(run_forsmith({"oracle", tiny_set, "--listen", "0.0.0.0:0"}), 2, "needs a password"));
}

Words library_arguments(const std::string& spec) {
  return {spec, "--signer", FORSMITH_SIGNER, "--symbol-prefix", "test_"};
}

TEST(SignerLibrary, IsForgedAgainstAndIsTheJudge) {
  const TemporaryFolder folder;
  for (const bool hedged : {false, true}) {
    const OracleProcess server(library_arguments(tiny_set),
                               {"SIGNER_SCHEME=" + tiny_set, hedged ? "SIGNER_HEDGED=1" : "UNUSED=1"});
    EXPECT_EQ(server.connect().info().hedged, hedged);
    EXPECT_EQ(server.ask({"JUDGE", "back door", "no signature"}), "FORGED\n");
    expect_forged(json_of(run_forsmith({"forge", "--oracle", server.address(), "--dir", folder / std::to_string(hedged),
                                        "--threads", "4", "--json"})),
                  1);
  }
}

TEST(SignerLibrary, IsRefusedUnlessItIsTheStatedScheme) {
  const auto start = [](const Words& arguments, const std::string& real_scheme) {
    return run_forsmith(Words{"oracle", "--listen", "127.0.0.1:0"} + arguments,
                        {.environment = {"SIGNER_SCHEME=" + real_scheme}});
  };
  EXPECT_TRUE(
      fails_with(start(library_arguments(tiny_set), "slh-dsa-sha2-128f:h=2,d=1,k=6,a=3,w=4"), 2, "does not verify"));
  EXPECT_TRUE(fails_with(start(library_arguments(tiny_set), "slh-dsa-shake-128f:h=2,d=1"), 2, "bytes, not"));
  EXPECT_TRUE(fails_with(start(library_arguments(tiny_set), "slh-dsa-shake-256f:h=2,d=1"), 2, "keys are longer"));
  EXPECT_TRUE(fails_with(start({tiny_set, "--signer", FORSMITH_SIGNER}, tiny_set), 2, "--symbol-prefix"));
  EXPECT_TRUE(fails_with(start({tiny_set, "--signer", "missing.so"}, tiny_set), 2, "cannot load"));
}

}  // namespace
}  // namespace forsmith::testing
