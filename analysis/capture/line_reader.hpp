#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "support/files.hpp"
#include "support/text_stream.hpp"

namespace forsmith {

/// In UTF-8, which is how a `TextStream` gives every text.
inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

struct Line {
  std::uint64_t number = 0;
  /// Empty if it was too long.
  std::string text{};
  bool is_too_long = false;
};

/// Whether a line is a comment, an empty row or a code fence.
[[nodiscard]] bool is_filler_line(std::string_view line);

/// Streams a text file's lines.
class LineReader {
 public:
  static constexpr std::size_t longest_line = std::size_t{64} << 20U;

  explicit LineReader(const std::filesystem::path& path) : text_(path) {}
  explicit LineReader(TextStream text) : text_(std::move(text)) {}

  [[nodiscard]] std::optional<Line> next();
  /// The line that comes after skipping so many, or null past the end.
  [[nodiscard]] const Line* peek(std::size_t skipped);
  /// The text after the last line that was taken or peeked at.
  [[nodiscard]] TextStream& rest() { return text_; }

 private:
  Line read_line();

  TextStream text_;
  std::deque<Line> ready_;
};

}  // namespace forsmith
