#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace forsmith {

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string join(std::span<const std::string> parts, std::string_view separator);

/// The name that the fewest edits turn `typed` into.
[[nodiscard]] std::string nearest_name(std::string_view typed, std::span<const std::string> names);
/// `; did you mean 'NAME'?` if `typed` looks like a slip for one of the names, or like a part of one. Else nothing.
[[nodiscard]] std::string did_you_mean(std::string_view typed, std::span<const std::string> names);

/// Text that is safe on one line of a terminal: control characters are escaped, and it is cut after `limit` bytes.
[[nodiscard]] std::string printable(std::string_view text, std::size_t limit = 80);

}  // namespace forsmith
