#pragma once

#include <gmock/gmock.h>

#include <string>

#include "support/errors.hpp"
#include "tests/support/process.hpp"

namespace forsmith::testing {

/// For a callable: `EXPECT_THAT([] { ... }, refuses("cause"))`.
inline auto refuses(const std::string& cause) {
  return ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(cause));
}

/// That the program printed nothing but one line of error with `cause` in it.
inline ::testing::AssertionResult fails_with(const Outcome& outcome, int exit_code, const std::string& cause) {
  const bool is_one_line = outcome.err.find('\n') + 1 == outcome.err.size();
  return ::testing::AssertionResult(outcome.exit_code == exit_code && outcome.out.empty() && is_one_line &&
                                    outcome.err.find(cause) != std::string::npos)
         << "exit " << outcome.exit_code << ": " << outcome.out << outcome.err;
}

inline ::testing::AssertionResult succeeds(const Outcome& outcome) {
  return ::testing::AssertionResult(outcome.exit_code == 0)
         << "exit " << outcome.exit_code << ": " << outcome.out << outcome.err;
}

}  // namespace forsmith::testing
