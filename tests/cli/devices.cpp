// `--device` and `devices`, on a real OpenCL driver.

#include <gtest/gtest.h>

#include "schemes/kernels/backend.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/opencl.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

const std::string without_drivers = "OCL_ICD_VENDORS=/nonexistent";

/// So little memory leaves few instances watched, so both phases sift. The limit on queries fixes the plan.
Outcome forge_with_sieves(const Words& options, const Words& environment = {}) {
  const TemporaryFolder folder;
  return run_forsmith(Words{"forge", "slh-dsa-shake-128f:h=22,d=11,k=4,a=3", "--attack", "grind", "--seed", "01",
                            "--memory", "2M", "--max-queries", "150000", "--dir", folder / "run", "--json"} +
                          options,
                      {.environment = environment});
}

TEST(Devices, AMissingDriverIsNamedOrDoneWithout) {
  EXPECT_TRUE(fails_with(forge_with_sieves({"--device", "opencl"}, {without_drivers}), 3, "OpenCL"));
  EXPECT_TRUE(fails_with(forge_with_sieves({"--device", "gpu"}), 2, "opencl:N"));
  const JsonObject listed = json_of(
      run_forsmith({"devices", "--hash", "SHA2", "--time", "0.01s", "--json"}, {.environment = {without_drivers}}));
  ASSERT_EQ(listed.at("devices").size(), 1);
  EXPECT_EQ(listed.at("devices").at(0).at("auto"), true);
  EXPECT_GT(listed.at("devices").at(0).at("per_second").at("sha2").at("queries"), 0);
  EXPECT_THAT(listed.value("opencl_error", ""), ::testing::HasSubstr("OpenCL"));
}

TEST(SlowDevices, EveryBackEndGivesTheSameForgery) {
  const JsonObject expected = json_of(forge_with_sieves({"--device", "cpu"}));
  expect_forged(expected, 1);
  EXPECT_LE(expected.value("watched_bits", 22), 18);
  for (const Backend backend : available_backends())
    EXPECT_EQ(json_of(forge_with_sieves({"--backend", std::string(backend_name(backend))}, {without_drivers}))
                  .at("forgeries"),
              expected.at("forgeries"));
}

TEST(SlowDevices, OpenClGivesTheSameForgeryEvenIfItFails) {
  FORSMITH_NEEDS_OPENCL();
  const JsonObject expected = json_of(forge_with_sieves({"--device", "cpu"})).at("forgeries");
  const Outcome sound = forge_with_sieves({"--device", "opencl"});
  EXPECT_EQ(json_of(sound).at("forgeries"), expected);
  EXPECT_THAT(sound.err, ::testing::Not(::testing::HasSubstr("takes over")));
  for (const auto& [fault, cause] : {std::pair{"memory", "ran out of memory"}, {"answer", "takes over"}}) {
    const Outcome spoilt = forge_with_sieves(
        {"--device", "opencl"}, {"LD_PRELOAD=" FORSMITH_OPENCL_FAULTS, std::string("FORSMITH_TEST_FAULT=") + fault});
    EXPECT_EQ(json_of(spoilt).at("forgeries"), expected);
    EXPECT_THAT(spoilt.err, ::testing::HasSubstr(cause));
  }
  EXPECT_TRUE(fails_with(forge_with_sieves({"--device", "opencl:99"}), 3, "there is no opencl:99"));
}

}  // namespace
}  // namespace forsmith::testing
