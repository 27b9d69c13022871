// The oracle's protocol, against an oracle in this process.

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <thread>

#include "experiments/laboratory.hpp"
#include "oracle/client.hpp"
#include "oracle/protocol.hpp"
#include "schemes/catalogue.hpp"
#include "support/files.hpp"
#include "tests/fuzz/mutation.hpp"

namespace forsmith::testing {
namespace {

/// Sends the bytes to a port of this machine, ends the input, and returns all that comes back.
std::string exchange_on_loopback(std::uint16_t port, const std::string& request) {
  const FileDescriptor connection(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
  const timeval patience{20, 0};
  ::setsockopt(connection.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  if (::connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    throw std::runtime_error("the oracle has stopped listening");
  ::send(connection.get(), request.data(), request.size(), MSG_NOSIGNAL);
  ::shutdown(connection.get(), SHUT_WR);
  std::string reply;
  std::array<char, 4096> piece{};
  ssize_t count = 0;
  while ((count = ::recv(connection.get(), piece.data(), piece.size(), 0)) > 0)
    reply.append(piece.data(), static_cast<std::size_t>(count));
  if (count < 0 && errno == EAGAIN) throw std::runtime_error("the oracle neither answers nor hangs up");
  return reply;
}

std::string resp_array(const std::vector<std::string>& arguments) {
  std::string request = fmt::format("*{}\r\n", arguments.size());
  for (const std::string& argument : arguments) request += fmt::format("${}\r\n{}\r\n", argument.size(), argument);
  return request;
}

TEST(Fuzz, RequestsToTheOracle) {
  const auto scheme = make_scheme("slh-dsa-sha2-128f:n=4,h=2,d=1,k=2,a=2");
  // The budget bounds the work that a mutated count can ask for.
  const LocalOracle server(*scheme, {.secret_key = oracle::campaign_key(*scheme, Bytes{1}), .budget = 100'000});
  fuzz({resp_array({"PING"}) + resp_array({"INFO"}), resp_array({"SIGN", "abc"}), resp_array({"JUDGE", "abc", "def"}),
        resp_array({"PREFIXES", "label", "0", "3", "4"})},
       [&](const std::string& request) {
         const std::string reply = exchange_on_loopback(server.endpoint().port, request);
         refuse_unless(!reply.empty() && !reply.starts_with('-'));
         EXPECT_TRUE(reply.ends_with("\r\n"));
       },
       {"*", "$", "$-1\r\n", "*0\r\n", "AUTH", "HELLO", "ECHO"});
  EXPECT_EQ(exchange_on_loopback(server.endpoint().port, resp_array({"PING"})), "+PONG\r\n");
}

/// Accepts one client, sends it the bytes whatever it asks, and waits for it to leave.
void reply_blindly(oracle::Listener& listener, const std::string& replies) try {
  std::optional<oracle::Socket> peer;
  while (!peer) peer = listener.accept();
  peer->write(as_bytes(replies), std::chrono::seconds(20));
  peer->finish_sending();
} catch (const EnvironmentError&) {  // NOLINT(bugprone-empty-catch): a client that refuses a reply hangs up early
}

TEST(Fuzz, RepliesToTheClient) {
  oracle::Listener listener({"127.0.0.1", 0});
  fuzz({"+PONG\r\n$3\r\nsig\r\n+FORGED\r\n"},
       [&](const std::string& replies) {
         const std::jthread server([&] { reply_blindly(listener, replies); });
         try {
           oracle::Client client(listener.endpoint());
           EXPECT_LT(client.sign(as_bytes("abc")).size(), replies.size());
           static_cast<void>(client.judge(as_bytes("abc"), as_bytes("sig")));
         } catch (const oracle::BudgetSpent&) {
           refuse_unless(false);
         }
       },
       {"$", "*", ":", "-ERR ", "-BUDGET ", "-NOAUTH"});
}

TEST(Fuzz, TheOraclesDescriptionOfItself) {
  fuzz({oracle::encode_info({"slh-dsa-sha2-128f", Bytes(32, 1), true, 5, 10})},
       [](const std::string& text) {
         const std::optional<oracle::Info> info = oracle::decode_info(text);
         refuse_unless(info.has_value());
         EXPECT_EQ(oracle::decode_info(oracle::encode_info(*info)).value().budget, info->budget);
       },
       {"{", "}", ":", ",", "null"});
}

}  // namespace
}  // namespace forsmith::testing
