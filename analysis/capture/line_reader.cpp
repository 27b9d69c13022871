#include "analysis/capture/line_reader.hpp"

namespace forsmith {

bool is_filler_line(std::string_view line) {
  // A comment needs its space, since a spreadsheet may start a row with `#` or `#VALUE!`.
  return line.starts_with("# ") || line.find_first_not_of(",;\t| \"[]#`") == std::string_view::npos;
}

std::optional<Line> LineReader::next() {
  if (peek(0) == nullptr) return std::nullopt;
  Line line = std::move(ready_.front());
  ready_.pop_front();
  return line;
}

const Line* LineReader::peek(std::size_t skipped) {
  while (ready_.size() <= skipped && !text_.ahead(1).empty()) ready_.push_back(read_line());
  return skipped < ready_.size() ? &ready_[skipped] : nullptr;
}

Line LineReader::read_line() {
  Line line{.number = text_.line()};
  // Files that were joined end to end have a byte-order mark on later lines too.
  if (text_.ahead(byte_order_mark.size()).starts_with(byte_order_mark)) text_.skip(byte_order_mark.size());
  for (std::string_view text; !(text = text_.ahead(1)).empty() && text.front() != '\n';) {
    const std::string_view part = text.substr(0, text.find('\n'));
    if (line.text.size() + part.size() > longest_line) {
      line = {.number = line.number, .is_too_long = true};
      text_.skip_to("\n");
      break;
    }
    line.text += part;
    text_.skip(part.size());
  }
  text_.skip(1);
  return line;
}

}  // namespace forsmith
