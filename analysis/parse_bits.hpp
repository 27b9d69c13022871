#pragma once

#include <string_view>

namespace forsmith {

/// A security level. Throws InputError unless it is above 0 and at most 1024.
[[nodiscard]] double parse_bits(std::string_view text);

}  // namespace forsmith
