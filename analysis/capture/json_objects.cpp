#include "analysis/capture/json_objects.hpp"

namespace forsmith {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::size_t skip_array_punctuation(std::string_view text, std::size_t from = 0) {
  return text.find_first_not_of(" \t,[]", from);
}

/// The place of the quote that ends the string which opens at `quote`.
std::size_t string_end(std::string_view text, std::size_t quote) {
  while ((quote = text.find('"', quote + 1)) != nowhere) {
    const std::size_t backslashes = quote - 1 - text.find_last_not_of('\\', quote - 1);
    if (backslashes % 2 == 0) break;
  }
  return quote;
}

/// Follows the braces of one object from line to line.
struct Braces {
  std::size_t depth = 0;
  /// A line ended inside a string, which JSON does not allow.
  bool is_cut_off = false;

  /// The place after the object's last brace, if that is in this text.
  std::size_t close_in(std::string_view text, std::size_t from) {
    for (std::size_t at = from; (at = text.find_first_of("{}\"", at)) != nowhere; ++at) {
      if (text[at] == '{') ++depth;
      if (text[at] == '}' && --depth == 0) return at + 1;
      is_cut_off = text[at] == '"' && (at = string_end(text, at)) == nowhere;
      if (is_cut_off) break;
    }
    return nowhere;
  }
};

/// Lines are joined only if they close the object, so that a record which was cut off does not swallow the next ones.
/// Then `line` becomes the last of them, and the result is the place in it after the object.
std::size_t join_lines(Line& object, Braces braces, Line& line, LineReader& lines) {
  constexpr std::size_t most_lines = 200;
  std::size_t bytes = 0;
  for (std::size_t ahead = 0; ahead < most_lines && !braces.is_cut_off && bytes < LineReader::longest_line; ++ahead) {
    const Line* const more = lines.peek(ahead);
    if (more == nullptr) break;
    bytes += more->text.size();
    const std::size_t end = braces.close_in(more->text, 0);
    if (end == nowhere) continue;
    for (std::size_t i = 0; i <= ahead; ++i) {
      line = lines.next().value();
      object.text.append(line.text, 0, i < ahead ? nowhere : end);
    }
    return end;
  }
  return nowhere;
}

}  // namespace

bool starts_json_object(std::string_view line) {
  const std::size_t start = skip_array_punctuation(line);
  return start != nowhere && line[start] == '{';
}

std::deque<Line> take_json_objects(Line line, LineReader& lines) {
  if (line.is_too_long) return {line};
  std::deque<Line> objects;
  for (std::size_t at = 0; (at = skip_array_punctuation(line.text, at)) != nowhere;) {
    const bool opens = line.text[at] == '{';
    Braces braces;
    const std::size_t end = opens ? braces.close_in(line.text, at) : nowhere;
    if (at == 0 && end == line.text.size()) {
      objects.push_back(std::move(line));
      break;
    }
    Line& object = objects.emplace_back(Line{line.number, line.text.substr(at, end - at)});
    at = opens && end == nowhere ? join_lines(object, braces, line, lines) : end;
  }
  return objects;
}

}  // namespace forsmith
