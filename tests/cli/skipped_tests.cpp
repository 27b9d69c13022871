#include <gmock/gmock.h>

#include "support/files.hpp"
#include "tests/support/process.hpp"

namespace forsmith::testing {
namespace {

TEST(SkippedTests, AreListedWithTheirRemedyAndFailIfTheirInputsAreThere) {
  const std::string program = std::filesystem::read_symlink("/proc/self/exe");
  const std::string script = FORSMITH_SOURCE "/scripts/skipped-tests";
  const TemporaryFolder build;
  make_folder(build / "Testing/Temporary");
  build.write("Testing/Temporary/LastTest.log",
              run_program({program, "--gtest_filter=SlowSphincsPlusVectors.*:*/SlowSphincsPlusVectors.*"},
                          {.environment = {"FORSMITH_VECTORS="}})
                  .out);
  const Outcome without = run_program({script, build.path(), "--strict"}, {.environment = {"FORSMITH_VECTORS="}});
  EXPECT_EQ(without.exit_code, 0);
  EXPECT_THAT(without.out,
              ::testing::ContainsRegex("Skipped [1-9].*SlowSphincsPlusVectors.*set FORSMITH_VECTORS to a folder"));
  EXPECT_EQ(run_program({script, build.path(), "--strict"}, {.environment = {"FORSMITH_VECTORS=there"}}).exit_code, 1);
  EXPECT_EQ(run_program({script, build.path()}, {.environment = {"FORSMITH_VECTORS=there"}}).exit_code, 0);
}

}  // namespace
}  // namespace forsmith::testing
