#include <gmock/gmock.h>

#include "experiments/mitigation_matrix.hpp"
#include "tests/support/expectations.hpp"

namespace forsmith::testing {
namespace {

TEST(Laboratory, ATallKeyObeysTheTimeLimitAndAStop) {
  std::stop_source stop;
  Laboratory laboratory(Backend::fastest, {.stop = stop.get_token()});
  LabCampaign tall{.scheme = "slh-dsa-shake-128f:h=30,d=1", .attack = "splice", .limits = {.max_seconds = 0.1}};
  EXPECT_EQ((MatrixRow{{}, laboratory.run(tall)}.outcome()), "untested");
  tall.limits = {};
  stop.request_stop();
  EXPECT_THROW(static_cast<void>(laboratory.run(tall)), Interrupted);
}

TEST(Laboratory, TheNextRunClearsTheFolderOfOneThatWasKilled) {
  const TemporaryFolder scratch;
  const TemporaryFolder folder;
  const ProcessOptions options{.environment = {"TMPDIR=" + scratch.path().string()}};
  {
    const Process killed(forsmith_command({"mitigations", "slh-dsa-shake-128f:h=10,k=22,a=3"}), options);
    ASSERT_TRUE(eventually([&] { return !std::filesystem::is_empty(scratch.path()); }));
  }
  ASSERT_FALSE(std::filesystem::is_empty(scratch.path()));
  const std::string file = folder.write("one.toml", "[[grid]]\nschemes = 'slh-dsa-sha2-128f:h=2,k=4,a=2'");
  EXPECT_TRUE(succeeds(run_forsmith({"experiment", file, "--dir", folder / "out"}, options)));
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

}  // namespace
}  // namespace forsmith::testing
