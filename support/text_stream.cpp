#include "support/text_stream.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "support/errors.hpp"

namespace forsmith {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// Converts the whole characters of `encoded`, and leaves the rest in it.
std::string take_utf16(iconv_t converter, std::string& encoded) {
  std::string text(2 * encoded.size(), '\0');
  char* input = encoded.data();
  char* output = text.data();
  std::size_t input_left = encoded.size();
  std::size_t output_left = text.size();
  while (::iconv(converter, &input, &input_left, &output, &output_left) == std::string::npos && errno == EILSEQ) {
    *output++ = '?';
    --output_left;
    input += 2;
    input_left -= 2;
  }
  encoded.erase(0, encoded.size() - input_left);
  text.resize(text.size() - output_left);
  return text;
}

}  // namespace

void TextDecoder::decode(ByteView piece, bool is_last, std::string& text) {
  if (has_started_ && !from_utf16_) {
    append_lines(as_text(piece), text);
    return;
  }
  waiting_ += as_text(piece);
  if (!has_started_) {
    if (waiting_.size() < utf8_mark.size() && !is_last) return;
    has_started_ = true;
    if (!waiting_.starts_with("\xff\xfe") && !waiting_.starts_with("\xfe\xff")) {
      append_lines(std::string_view(waiting_).substr(waiting_.starts_with(utf8_mark) ? utf8_mark.size() : 0), text);
      return;
    }
    iconv_t converter = ::iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) throw EnvironmentError("this system cannot read UTF-16 text");
    from_utf16_.reset(converter, ::iconv_close);
  }
  append_lines(take_utf16(from_utf16_.get(), waiting_), text);
  if (is_last && !waiting_.empty()) text += '?';
}

void TextDecoder::append_lines(std::string_view utf8, std::string& text) {
  while (!utf8.empty()) {
    if (std::exchange(after_return_, false) && utf8.front() == '\n') utf8.remove_prefix(1);
    const std::size_t end = utf8.find('\r');
    text += utf8.substr(0, end);
    if (end == std::string_view::npos) return;
    text += '\n';
    after_return_ = true;
    utf8.remove_prefix(end + 1);
  }
}

TextStream::TextStream(FileDescriptor file, std::filesystem::path path, ByteView start)
    : file_(std::move(file)), path_(std::move(path)) {
  decoder_.decode(start, /*is_last=*/false, text_);
}

std::string_view TextStream::ahead(std::size_t size) {
  while (text_.size() - skipped_ < size && !at_end_) {
    text_.erase(0, std::exchange(skipped_, 0));
    std::array<std::uint8_t, std::size_t{1} << 16U> buffer;
    const ByteView piece = read_some(file_, path_, buffer);
    at_end_ = piece.empty();
    decoder_.decode(piece, at_end_, text_);
  }
  return std::string_view(text_).substr(skipped_);
}

void TextStream::skip(std::size_t size) {
  const std::string_view dropped = std::string_view(text_).substr(skipped_, size);
  for (std::size_t at = 0; (at = dropped.find('\n', at)) != std::string_view::npos; ++at) ++line_;
  skipped_ += dropped.size();
}

void TextStream::skip_to(std::string_view characters) {
  for (std::string_view text; !(text = ahead(1)).empty();) {
    std::size_t found = std::string_view::npos;
    for (const char character : characters) found = std::min(found, text.substr(0, found).find(character));
    skip(found);
    if (found != std::string_view::npos) return;
  }
}

}  // namespace forsmith
