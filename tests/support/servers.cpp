#include "tests/support/servers.hpp"

#include <gtest/gtest.h>

#include "schemes/catalogue.hpp"

namespace forsmith::testing {

Words operator+(Words left, const Words& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

UsersRedis::UsersRedis(Words settings) : settings_(std::move(settings)) { restart(); }

void UsersRedis::restart() {
  process_.reset();
  process_.emplace(
      Words{"redis-server", "--port", "0", "--unixsocket", folder_ / "socket", "--dir", folder_.path(), "--save", ""} +
      settings_);
  process_->wait_for_line("eady to accept connections");
}

OracleProcess::OracleProcess(Words arguments, Words environment)
    : arguments_(std::move(arguments)), environment_(std::move(environment)) {
  restart();
}

void OracleProcess::restart() {
  process_.reset();
  process_.emplace(forsmith_command(Words{"oracle", "--listen", address_} + arguments_),
                   ProcessOptions{.environment = environment_});
  const std::string line = process_->wait_for_line("listening on ");
  address_ = line.substr(line.rfind(' ') + 1);
}

oracle::RespStream OracleProcess::connect_raw() const {
  oracle::RespStream stream(oracle::Socket(oracle::parse_endpoint(address_), "the oracle", {}));
  stream.allow(std::chrono::seconds(60));
  return stream;
}

std::string OracleProcess::ask(const Words& request) const {
  return run_program(Words{"redis-cli", "-h", "127.0.0.1", "-p", address_.substr(address_.find(':') + 1)} + request)
      .out;
}

JsonObject json_of(const Outcome& outcome, int exit_code) {
  EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err << outcome.out.substr(0, 1000);
  return JsonObject::parse(outcome.out);
}

void expect_forged(const JsonObject& result, std::size_t forgeries) {
  EXPECT_EQ(result.value("status", ""), "forged") << result.value("reason", "");
  EXPECT_EQ(result.at("forgeries").size(), forgeries);
  const auto scheme = make_scheme(result.value("scheme", ""));
  for (const JsonObject& forgery : result.at("forgeries")) {
    EXPECT_TRUE(scheme->verify(from_hex(result.value("public_key", "")), from_hex(forgery.value("message", "")),
                               from_hex(forgery.value("signature", ""))));
  }
}

}  // namespace forsmith::testing
