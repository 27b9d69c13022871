#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/frame/command.hpp"

namespace forsmith::cli {

/// What the program's arguments ask for.
struct Request {
  Invocation invocation{};
  /// The command to run, with its options stored. Null if none is named, or if help is asked for.
  std::unique_ptr<Command> command{};
  /// The text to print, if help is asked for.
  std::string help{};
  bool wants_version = false;
};

/// Throws an InputError for the first mistake.
Request parse_arguments(std::vector<std::string> arguments);

}  // namespace forsmith::cli
