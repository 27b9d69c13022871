#pragma once

#include <deque>
#include <string>
#include <utility>

#include "attack/audit/line_reader.hpp"
#include "internal/analysis/capture/json_objects.hpp"

namespace forsmith {

/// Cuts out each JSON object that starts on this line, and takes further lines if one goes on there.
[[nodiscard]] inline std::deque<Line> take_json_objects(Line line, LineReader& lines) {
  if (line.is_too_long) return {line};
  std::deque<Line> objects;
  for (std::size_t at = 0; (at = line.text.find_first_not_of(" \t,[]", at)) != std::string::npos;) {
    std::string text = line.text.substr(at);
    const std::size_t on_first_line = text.size();
    std::size_t joined = 0;
    const JsonObject object = parse_json_object([&](std::size_t offset) {
      while (offset == text.size() && joined < 200 && lines.peek(joined) != nullptr) text += lines.peek(joined++)->text;
      return std::string_view(text).substr(offset);
    });
    objects.push_back({line.number, text.substr(0, object.is_whole ? object.length : on_first_line)});
    if (!object.is_whole) break;
    for (; joined > 0; --joined) line = lines.next().value();
    at = line.text.size() - (text.size() - object.length);
  }
  return objects;
}

}  // namespace forsmith
