#pragma once

#include <string>
#include <string_view>

#include "schemes/sieve/engine.hpp"

namespace forsmith {

/// Reads `cpu`, `auto`, `opencl` or `opencl:N`, and returns it in lower case. Throws InputError for anything else.
[[nodiscard]] std::string parse_device(std::string_view text);

/// `auto` takes the first GPU if there is one, and looks for it only once the work is long enough to repay that.
/// `opencl` takes the first GPU, or else the first device. It and `opencl:N` throw EnvironmentError if there is none.
[[nodiscard]] Engine open_engine(std::string_view device, Engine::Warn warn = {});

}  // namespace forsmith
