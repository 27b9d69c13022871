#pragma once

#include <string>
#include <string_view>

namespace forsmith {

/// The text as one word for a POSIX shell. It is quoted only if it has a character that needs that.
[[nodiscard]] std::string shell_word(std::string_view text);

}  // namespace forsmith
