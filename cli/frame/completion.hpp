#pragma once

#include <span>
#include <string>
#include <vector>

namespace forsmith::cli {

/// What the last of the words typed so far may become. `:files` alone asks the shell to offer file names.
std::vector<std::string> completions(std::span<const std::string> words);

}  // namespace forsmith::cli
