#pragma once

#include <stop_token>

#include "attack/campaign/reconnect.hpp"

namespace forsmith::cli {

/// From the first call on, Ctrl-C and SIGTERM request a stop through this token. A second one ends the process.
[[nodiscard]] std::stop_token catch_interruption();

/// For a command that runs campaigns: that token, and warnings on standard error.
void supervise_from_terminal(Supervision& supervision);

}  // namespace forsmith::cli
