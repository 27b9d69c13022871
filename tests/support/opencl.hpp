#pragma once

#include <gtest/gtest.h>

#include "tests/support/process.hpp"

namespace forsmith::testing {

/// False without a driver, and for a PoCL that is older than the processor and so compiles nothing.
inline bool has_opencl() {
  const std::string listed = run_forsmith({"devices", "--hash", "ascon", "--time", "0.01s"}).out;
  return listed.find("opencl:0") != std::string::npos && listed.find("unknown target CPU") == std::string::npos;
}

}  // namespace forsmith::testing

#define FORSMITH_NEEDS_OPENCL() \
  if (!::forsmith::testing::has_opencl()) GTEST_SKIP() << "this machine has no OpenCL driver that suits it"
