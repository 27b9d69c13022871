// Keys and signatures against the openssl command, 3.5 or later, which FORSMITH_OPENSSL names.

#include <fmt/format.h>

#include <cstdlib>
#include <tuple>

#include "support/text.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

class SlowOpenSsl : public ::testing::TestWithParam<std::tuple<std::string, std::string>> {
 protected:
  void SetUp() override {
    if (std::getenv("FORSMITH_OPENSSL") == nullptr) GTEST_SKIP() << "FORSMITH_OPENSSL names no program";
    folder_.write("message", "signed by one, verified by the other");
  }

  /// Runs a line of `openssl ...` or `forsmith ...`, in which SET stands for the parameter set.
  [[nodiscard]] Outcome run(std::string_view line) const {
    std::vector<std::string> command;
    for (const std::string_view word : split(line, ' ')) {
      command.push_back(word == "SET" ? fmt::format("SLH-DSA-{}-{}", get<0>(GetParam()), get<1>(GetParam()))
                                      : std::string(word));
    }
    command[0] = command[0] == "openssl" ? std::getenv("FORSMITH_OPENSSL") : forsmith_command({}).front();
    return run_program(command, {.folder = folder_.path()});
  }

  void expect_all_succeed(std::initializer_list<std::string_view> lines) const {
    for (const std::string_view line : lines) ASSERT_TRUE(succeeds(run(line))) << line;
  }

 private:
  TemporaryFolder folder_;
};

TEST_P(SlowOpenSsl, SignsWithOurKeyForUsToVerify) {
  expect_all_succeed({
      "forsmith keygen SET --secret-key key.der --public-key pub.der --format der",
      "openssl pkey -pubin -inform DER -in pub.der -out pub.pem",
      "openssl pkeyutl -sign -keyform DER -inkey key.der -in message -out signature -pkeyopt hexcontext-string:ab",
      "forsmith verify SET --public-key pub.pem --message message --signature signature --context ab",
  });
  EXPECT_EQ(run("forsmith verify SET --public-key pub.der --message message --signature signature").exit_code, 1);
}

TEST_P(SlowOpenSsl, VerifiesWhatWeSignWithItsKey) {
  expect_all_succeed({
      "openssl genpkey -algorithm SET -out key.pem",
      "openssl pkey -in key.pem -pubout -outform DER -out pub.der",
      "forsmith sign SET --secret-key key.pem --message message --signature signature",
      "openssl pkeyutl -verify -pubin -keyform DER -inkey pub.der -in message -sigfile signature",
      "forsmith verify SET --public-key pub.der --message message --signature signature",
  });
}

INSTANTIATE_TEST_SUITE_P(, SlowOpenSsl,
                         ::testing::Combine(::testing::Values("SHA2", "SHAKE"),
                                            ::testing::Values("128s", "128f", "192s", "192f", "256s", "256f")),
                         [](const auto& set) { return get<0>(set.param) + '_' + get<1>(set.param); });

}  // namespace
}  // namespace forsmith::testing
