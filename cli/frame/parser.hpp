#pragma once

#include <string>
#include <vector>

#include "cli/frame/options.hpp"

namespace forsmith::cli {

enum class Request : bool { run, help };

/// Stores each argument in its option's target, unless they ask for help. Throws an InputError for the first mistake.
Request parse_arguments(const Options& options, const std::vector<std::string>& arguments);

}  // namespace forsmith::cli
