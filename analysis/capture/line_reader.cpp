#include "analysis/capture/line_reader.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace forsmith {

LineReader::LineReader(std::filesystem::path path) : path_(std::move(path)), file_(open_for_reading(path_)) {}

std::optional<Line> LineReader::next() {
  if (peek(0) == nullptr) return std::nullopt;
  Line line = std::move(ready_.front());
  ready_.pop_front();
  return line;
}

const Line* LineReader::peek(std::size_t skipped) {
  while (ready_.size() <= skipped && !at_end_) at_end_ = !read_more();
  return skipped < ready_.size() ? &ready_[skipped] : nullptr;
}

bool LineReader::read_more() {
  std::array<char, std::size_t{1} << 16U> buffer;
  ssize_t got = -1;
  while ((got = ::read(file_.get(), buffer.data(), buffer.size())) < 0) {
    if (errno != EINTR) throw_file_error("read", path_);
  }
  const std::string_view piece(buffer.data(), static_cast<std::size_t>(got));
  if (encoding_ == Encoding::utf8 && got > 0) {
    split_lines(piece);
    return true;
  }
  undecoded_ += piece;
  if (encoding_ == Encoding::unknown) {
    if (got > 0 && undecoded_.size() < 3) return true;
    detect_encoding();
  }
  if (encoding_ == Encoding::utf8) {
    split_lines(undecoded_);
    undecoded_.clear();
  } else {
    const std::size_t low = encoding_ == Encoding::utf16_little ? 0 : 1;
    std::string narrow(undecoded_.size() / 2, '?');
    for (std::size_t i = 0; i < narrow.size(); ++i) {
      const char letter = undecoded_[2 * i + low];
      if (undecoded_[2 * i + 1 - low] == 0 && static_cast<unsigned char>(letter) < 0x80) narrow[i] = letter;
    }
    split_lines(narrow);
    undecoded_.erase(0, 2 * narrow.size());
  }
  if (got == 0 && (!current_.text.empty() || current_.is_too_long)) end_line();
  return got > 0;
}

void LineReader::detect_encoding() {
  encoding_ = Encoding::utf8;
  if (undecoded_.starts_with("\xff\xfe")) encoding_ = Encoding::utf16_little;
  if (undecoded_.starts_with("\xfe\xff")) encoding_ = Encoding::utf16_big;
  if (encoding_ != Encoding::utf8) undecoded_.erase(0, 2);
}

void LineReader::split_lines(std::string_view text) {
  while (!text.empty()) {
    if (std::exchange(after_return_, false) && text.front() == '\n') text.remove_prefix(1);
    std::string_view part = text.substr(0, text.find('\n'));
    part = part.substr(0, part.find('\r'));
    current_.is_too_long = current_.is_too_long || current_.text.size() + part.size() > longest_line;
    if (current_.is_too_long) {
      current_.text = std::string();
    } else {
      current_.text += part;
    }
    if (part.size() == text.size()) return;
    after_return_ = text[part.size()] == '\r';
    text.remove_prefix(part.size() + 1);
    end_line();
  }
}

void LineReader::end_line() {
  // Files that were joined end to end have a byte-order mark on later lines too.
  if (current_.text.starts_with("\xef\xbb\xbf")) current_.text.erase(0, 3);
  ready_.push_back(std::exchange(current_, {.number = current_.number + 1}));
}

}  // namespace forsmith
