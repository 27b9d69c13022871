#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/capture/line_reader.hpp"

namespace forsmith {

/// Levels of objects and arrays, inside one record.
constexpr std::size_t deepest_json = 1000;

/// The JSON object at the start of a text, as far as it is well formed.
struct JsonObject {
  /// Its own members that are not null, by their names in lower case. Only strings have a value.
  std::map<std::string, std::optional<std::string>, std::less<>> members{};
  bool is_whole = false;
  /// The bytes up to its last brace, or else up to its first mistake.
  std::size_t length = 0;
};

/// `text_from(offset)` gives a piece of the text that starts there, or nothing at its end.
[[nodiscard]] JsonObject parse_json_object(const std::function<std::string_view(std::size_t offset)>& text_from);
[[nodiscard]] JsonObject parse_json_object(std::string_view text);

/// Whether a line starts with a JSON object, perhaps inside an array.
[[nodiscard]] bool starts_json_object(std::string_view line);

/// Cuts out the next object, so that JSON Lines and an array of any size, on one line or indented, all read alike. What
/// is no whole object is returned in part, and never swallows the next one.
[[nodiscard]] std::optional<Line> next_json_object(TextStream& text);

}  // namespace forsmith
