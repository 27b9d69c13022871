#pragma once

#include <deque>

#include "analysis/capture/line_reader.hpp"

namespace forsmith {

/// Whether a line starts with a JSON object, perhaps inside an array.
[[nodiscard]] bool starts_json_object(std::string_view line);

/// Cuts out each JSON object that starts on this line, and takes further lines if one goes on there. So JSON Lines, an
/// array on one line and an indented one all read alike. What is no whole object is passed on as it is.
[[nodiscard]] std::deque<Line> take_json_objects(Line line, LineReader& lines);

}  // namespace forsmith
