// The oracle with other people's clients, with too many at once, and frozen.

#include <gtest/gtest.h>

#include <csignal>
#include <future>
#include <thread>

#include "tests/fuzz/mutation.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

const std::string clients_set = "slh-dsa-shake-128f:h=2,d=1,k=6,a=3,w=4";

TEST(OracleClients, InlineCommandsHelloEchoAndQuitWork) {
  const OracleProcess server({clients_set}, {"FORSMITH_ORACLE_PASSWORD=open sesame"});
  oracle::RespStream stream = server.connect_raw();
  stream.write(
      as_bytes("HELLO 3\r\nPING\nAUTH 'open sesame'\r\n\r\n  ping \nECHO \"a\\x41 \\\"b\"\r\nQUIT\r\nPING\r\n"));
  for (const char* const start : {"-NOPROTO", "-NOAUTH", "+OK", "+PONG", "$5", "aA \"b", "+OK"}) {
    EXPECT_THAT(stream.read_line(), ::testing::StartsWith(start));
  }
  EXPECT_THROW(static_cast<void>(stream.read_line()), Disconnected);
}

TEST(OracleClients, AnHttpRequestOrAnOpenQuoteSignsNothing) {
  const OracleProcess server({clients_set});
  for (const char* const request : {"POST / HTTP/1.1\r\nHost: x\r\n\r\nSIGN a\r\n", "SIGN \"a\r\n"}) {
    oracle::RespStream stream = server.connect_raw();
    stream.write(as_bytes(request));
    EXPECT_THAT(stream.read_line(), ::testing::StartsWith("-ERR Protocol error"));
  }
  EXPECT_EQ(server.connect().info().queries, 0);
}

TEST(Fuzz, OracleRequests) {
  oracle::Listener listener({"127.0.0.1", 0});
  const auto parse = [&](const std::string& request) {
    oracle::Socket client(listener.endpoint(), "the oracle", {});
    std::optional<oracle::Socket> accepted;
    while (!accepted) accepted = listener.accept();
    oracle::RespStream stream(std::move(*accepted));
    client.write(as_bytes(request).first(std::min<std::size_t>(request.size(), 16384)), std::chrono::seconds(60));
    client.cut();
    stream.allow(std::chrono::seconds(60));
    try {
      EXPECT_LE(stream.read_request(100).size(), oracle::most_arguments);
    } catch (const oracle::ProtocolError& refusal) {
      throw InputError(refusal.what());
    }
  };
  fuzz({"*2\r\n$4\r\nSIGN\r\n$3\r\nabc\r\n", "JUDGE \"a\\x41\\n\" 'b\\' c'\r\n"}, parse,
       {"*", "$", "\r\n", "\"", "'", "\\", "\\x", "18446744073709551615"});
}

TEST(OracleClients, RedisPyDrivesOneThatHasAPassword) {
  std::string python = oracle::environment_value("FORSMITH_PYTHON");
  if (python.empty()) python = "/usr/bin/python3";
  if (run_program({"sh", "-c", "\"$0\" -c 'import redis'", python}).exit_code != 0) {
    GTEST_SKIP() << "install python3-redis, or set FORSMITH_PYTHON to a Python that has redis-py";
  }
  const OracleProcess server({clients_set, "--budget", "1"}, {"FORSMITH_ORACLE_PASSWORD=open sesame"});
  const std::string script = std::string(FORSMITH_SOURCE) + "/tests/oracle/redis_py_client.py";
  const Outcome outcome = run_program({python, script, server.address(), "open sesame"});
  EXPECT_TRUE(succeeds(outcome));
  EXPECT_EQ(outcome.out, "QUERIED INVALID BUDGET\n");
}

TEST(SlowOracleClients, AllRequestsTogetherAreCappedAndSmallOnesStillServed) {
  const OracleProcess server({clients_set});
  const std::string header = "*2\r\n$4\r\nECHO\r\n$4000001\r\n";
  const Bytes unfinished = concatenate({as_bytes(header), Bytes(4'000'000)});
  std::vector<oracle::RespStream> streams;
  for (std::size_t sent = 0; sent < oracle::largest_requests_together + (16U << 20U); sent += unfinished.size()) {
    streams.push_back(server.connect_raw());
    streams.back().write(unfinished);
  }
  EXPECT_TRUE(eventually([&] {
    return std::ranges::any_of(streams, [](oracle::RespStream& stream) {
      return stream.socket().becomes_readable(Clock::now() + std::chrono::milliseconds(1)) &&
             stream.read_line().starts_with("-BUSY");
    });
  }));
  EXPECT_FALSE(server.connect().sign(as_bytes("small")).empty());
  streams.clear();
  EXPECT_TRUE(eventually([&] {
    try {
      return !server.connect().sign(Bytes(4'000'000)).empty();
    } catch (const TransientError&) {
      return false;
    }
  }));
}

TEST(SlowOracleClients, MoreClientsThanTheAddressSpaceHasThreadsForDoNotEndIt) {
  Process server(under_ulimit("-v 2097152",
                              forsmith_command({"oracle", clients_set, "--threads", "8", "--listen", "127.0.0.1:0"})));
  const std::string line = server.wait_for_line("listening on");
  const oracle::Endpoint endpoint = oracle::parse_endpoint(line.substr(line.rfind(' ')));
  std::vector<oracle::Client> clients;
  const auto one_more_is_served = [&] {
    try {
      return !clients.emplace_back(endpoint).sign(Bytes(100'000)).empty();
    } catch (const EnvironmentError&) {
      return false;
    }
  };
  int served = 0;
  for (int client = 0; client < 400; ++client) served += one_more_is_served() ? 1 : 0;
  EXPECT_GT(served, 0);
  clients.clear();
  EXPECT_TRUE(eventually(one_more_is_served));
}

TEST(SlowOracleClients, AFrozenOracleIsGivenUpOnAndAStopActsFirst) {
  OracleProcess server({clients_set});
  std::stop_source stop;
  oracle::Client patient = server.connect();
  oracle::Client stopped(oracle::parse_endpoint(server.address()), stop.get_token());
  ASSERT_TRUE(patient.info().concurrent && stopped.info().concurrent);
  server.process().signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  auto waiting = std::async(std::launch::async, [&] { return patient.sign(as_bytes("a")); });
  auto interrupted = std::async(std::launch::async, [&] { return stopped.sign(as_bytes("a")); });
  // By now each client is waiting for the reply to its PING.
  std::this_thread::sleep_for(std::chrono::seconds(3));
  stop.request_stop();
  EXPECT_THROW(interrupted.get(), Interrupted);
  EXPECT_EQ(waiting.wait_for(std::chrono::seconds(30)), std::future_status::ready);
  server.process().signal(SIGKILL);
  EXPECT_THAT([&] { waiting.get(); }, ::testing::ThrowsMessage<Disconnected>(::testing::HasSubstr("does not answer")));
}

}  // namespace
}  // namespace forsmith::testing
