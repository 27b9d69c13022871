#pragma once

#include <string>

namespace forsmith::cli {

/// A message of the library, with the option in place of each setting that it names in backquotes.
[[nodiscard]] std::string with_option_names(std::string message);

}  // namespace forsmith::cli
