#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace forsmith {

/// The cells of one RFC 4180 row, without their quotes and the blanks around them. Nothing if a quote is left open or
/// is followed by other text.
[[nodiscard]] std::optional<std::vector<std::string>> csv_cells(std::string_view row, char separator);

}  // namespace forsmith
