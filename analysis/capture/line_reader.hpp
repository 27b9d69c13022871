#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <string>

#include "support/files.hpp"

namespace forsmith {

struct Line {
  std::uint64_t number = 0;
  /// Empty if it was too long.
  std::string text{};
  bool is_too_long = false;
};

/// Streams a text file's lines, whether they end in LF, CRLF or CR, and whether it is UTF-8 or UTF-16 with a
/// byte-order mark. In UTF-16, characters outside ASCII become `?`.
class LineReader {
 public:
  static constexpr std::size_t longest_line = std::size_t{64} << 20U;

  explicit LineReader(std::filesystem::path path);

  [[nodiscard]] std::optional<Line> next();
  /// The line that comes after skipping so many, or null past the end.
  [[nodiscard]] const Line* peek(std::size_t skipped);

 private:
  enum class Encoding : std::uint8_t { unknown, utf8, utf16_little, utf16_big };

  bool read_more();
  void detect_encoding();
  void split_lines(std::string_view text);
  void end_line();

  std::filesystem::path path_;
  FileDescriptor file_;
  Encoding encoding_ = Encoding::unknown;
  std::string undecoded_;
  Line current_{.number = 1};
  bool after_return_ = false;
  bool at_end_ = false;
  std::deque<Line> ready_;
};

}  // namespace forsmith
