#pragma once

#include <string>
#include <vector>

#include "cli/frame/command.hpp"

namespace forsmith::cli {

/// Runs the command that the program's arguments name, or prints help, the version or completions.
Exit dispatch(std::vector<std::string> arguments);

}  // namespace forsmith::cli
