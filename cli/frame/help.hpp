#pragma once

#include <string>

#include "cli/frame/command.hpp"
#include "cli/frame/options.hpp"

namespace forsmith::cli {

std::string program_help();
std::string command_help(const CommandInfo& command, const Options& options);

}  // namespace forsmith::cli
