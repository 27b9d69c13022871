#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "support/bytes.hpp"
#include "support/files.hpp"

namespace forsmith {

/// Turns the bytes of a text file into UTF-8 with line feeds, piece by piece. Every reader of text uses it. A
/// byte-order mark is obeyed and dropped, CRLF and CR become LF, and malformed UTF-16 becomes `?`.
class TextDecoder {
 public:
  /// Appends to `text`. A character that the piece cuts in two waits for the next piece.
  void decode(ByteView piece, bool is_last, std::string& text);

 private:
  void append_lines(std::string_view utf8, std::string& text);

  std::string waiting_;
  bool has_started_ = false;
  bool after_return_ = false;
  /// iconv's converter, if the text is UTF-16.
  std::shared_ptr<void> from_utf16_;
};

/// A text file of any size, decoded as it is read.
class TextStream {
 public:
  explicit TextStream(const std::filesystem::path& path) : TextStream(open_for_reading(path), path, {}) {}
  /// `start` is what has already been read from `file`, which may be a pipe.
  TextStream(FileDescriptor file, std::filesystem::path path, ByteView start);

  /// The text that has not been skipped: at least `size` bytes of it, unless the file ends sooner. The view lasts until
  /// the next call.
  [[nodiscard]] std::string_view ahead(std::size_t size);
  /// Drops the first `size` bytes of what `ahead` returned.
  void skip(std::size_t size);
  /// Drops all before the next of these characters, or to the end of the file.
  void skip_to(std::string_view characters);
  /// The number of the line on which `ahead` starts, from 1.
  [[nodiscard]] std::uint64_t line() const { return line_; }

 private:
  FileDescriptor file_;
  std::filesystem::path path_;
  TextDecoder decoder_;
  std::string text_;
  std::size_t skipped_ = 0;
  std::uint64_t line_ = 1;
  bool at_end_ = false;
};

}  // namespace forsmith
