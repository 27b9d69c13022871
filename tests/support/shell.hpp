#pragma once

#include <string>

#include "tests/support/process.hpp"

namespace forsmith::testing {

/// Runs shell lines in an empty folder, with the program on PATH.
inline Outcome run_shell(const std::string& lines) {
  const TemporaryFolder folder;
  const std::string programs = std::filesystem::path(forsmith_command({}).front()).parent_path();
  return run_program({"bash", "-eo", "pipefail", "-c", "PATH=$0:$PATH\n" + lines, programs},
                     {.folder = folder.path(), .timeout = std::chrono::seconds(500)});
}

}  // namespace forsmith::testing
