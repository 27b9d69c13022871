#include "oracle/resp.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "oracle/protocol.hpp"
#include "support/text.hpp"

namespace forsmith::oracle {
namespace {

constexpr std::size_t longest_line = 4096;
constexpr std::size_t largest_read = std::size_t{128} << 10U;
constexpr std::string_view crlf = "\r\n";

void append_bulk(Bytes& out, ByteView bytes) {
  append(out, as_bytes(fmt::format("${}\r\n", bytes.size())));
  append(out, bytes);
  append(out, as_bytes(crlf));
}

std::size_t declared_length(std::string_view line, char kind) {
  const auto length = line.starts_with(kind) ? parse_decimal(line.substr(1)) : std::nullopt;
  if (!length) throw ProtocolError(fmt::format("expected '{}' and a length, not '{}'", kind, printable(line, 32)));
  return *length;
}

void check_argument_count(std::size_t count) {
  if (count > most_arguments) throw ProtocolError(fmt::format("a request has at most {} arguments", most_arguments));
}

std::string without_return(std::string line) {
  if (!line.ends_with('\r')) throw ProtocolError("a line ends without CRLF");
  line.pop_back();
  return line;
}

/// Takes the character that a backslash in double quotes stands for off the front of `rest`.
char take_escaped(std::string_view& rest) {
  constexpr std::string_view hex_digits = "0123456789abcdefABCDEF";
  if (rest.starts_with('x') && rest.size() >= 3 && rest.substr(1, 2).find_first_not_of(hex_digits) == rest.npos) {
    const auto byte = static_cast<char>(from_hex(rest.substr(1, 2)).front());
    rest.remove_prefix(3);
    return byte;
  }
  const char letter = rest.front();
  rest.remove_prefix(1);
  const std::size_t named = std::string_view("nrtba").find(letter);
  return named == std::string_view::npos ? letter : std::string_view("\n\r\t\b\a")[named];
}

/// Splits an inline command as Redis does: at spaces, except within quotes.
std::vector<Bytes> inline_words(std::string_view line) {
  std::vector<Bytes> words;
  for (line = trimmed(line); !line.empty(); line = trimmed(line)) {
    std::string word;
    char quote = 0;
    while (!line.empty() && (quote != 0 || (line.front() != ' ' && line.front() != '\t'))) {
      const char next = line.front();
      line.remove_prefix(1);
      if (next == '\\' && !line.empty() && (quote == '"' || (quote == '\'' && line.front() == '\''))) {
        word += take_escaped(line);
      } else if (quote == 0 ? next == '"' || next == '\'' : next == quote) {
        quote = quote == 0 ? next : '\0';
      } else {
        word += next;
      }
    }
    if (quote != 0) throw ProtocolError("a quote is not closed");
    words.push_back(to_bytes(word));
  }
  check_argument_count(words.size());
  return words;
}

}  // namespace

void RespStream::on_silence(Clock::duration interval, std::function<void(Clock::duration)> check) {
  silence_interval_ = interval;
  check_silence_ = std::move(check);
}

void RespStream::fill(std::size_t capacity) {
  if (start_ > 0) std::memmove(buffer_.data(), buffer_.data() + start_, end_ - start_);
  end_ -= std::exchange(start_, 0);
  buffer_.resize(std::max(buffer_.size(), capacity));
  for (const auto began = Clock::now(); check_silence_ && Clock::now() + silence_interval_ < deadline_;) {
    if (socket_.becomes_readable(Clock::now() + silence_interval_)) break;
    check_silence_(Clock::now() - began);
  }
  end_ += socket_.read_some(ByteSpan(buffer_).subspan(end_), deadline_);
}

void RespStream::wait_for_input() {
  if (buffered().empty()) fill(longest_line);
}

std::string RespStream::read_line() { return without_return(read_raw_line()); }

std::string RespStream::read_raw_line() {
  while (true) {
    const std::string_view text = as_text(buffered()).substr(0, longest_line);
    if (const std::size_t end = text.find('\n'); end != std::string_view::npos) {
      start_ += end + 1;
      return std::string(text.substr(0, end));
    }
    if (text.size() == longest_line) throw ProtocolError(fmt::format("a line is over {} bytes", longest_line));
    fill(longest_line);
  }
}

ByteView RespStream::read_units(std::size_t unit, std::size_t most_units) {
  while (buffered().size() < unit) fill(std::max(unit, std::min(unit * most_units, largest_read)));
  const ByteView units = buffered().first(std::min(buffered().size() / unit, most_units) * unit);
  start_ += units.size();
  return units;
}

Bytes RespStream::read_bulk(std::size_t size) {
  Bytes bytes;
  while (bytes.size() < size) append(bytes, read_units(1, size - bytes.size()));
  read_bulk_end();
  return bytes;
}

void RespStream::read_bulk_end() {
  if (as_text(read_units(crlf.size(), 1)) != crlf) throw ProtocolError("a string is longer than it was declared");
}

std::vector<Bytes> RespStream::read_request(std::size_t byte_limit, const std::function<void(std::size_t)>& admit) {
  const std::string header = read_raw_line();
  if (!header.starts_with('*')) return inline_words(header);
  const std::size_t count = declared_length(without_return(header), '*');
  check_argument_count(count);
  std::vector<Bytes> arguments;
  for (std::size_t room = byte_limit; arguments.size() < count; room -= arguments.back().size()) {
    const std::size_t size = declared_length(read_line(), '$');
    if (size > room) throw ProtocolError(fmt::format("a request has at most {} bytes", byte_limit));
    Bytes& argument = arguments.emplace_back();
    while (argument.size() < size) {
      const ByteView piece = read_units(1, size - argument.size());
      if (admit) admit(piece.size());
      append(argument, piece);
    }
    read_bulk_end();
  }
  return arguments;
}

void RespStream::write(ByteView bytes) { socket_.write(bytes, std::chrono::minutes(1)); }

void RespStream::write_line(std::string_view line) { write(concatenate({as_bytes(line), as_bytes(crlf)})); }

void RespStream::write_bulk(ByteView bytes) {
  Bytes out;
  append_bulk(out, bytes);
  write(out);
}

void RespStream::write_request(std::initializer_list<ByteView> arguments) {
  Bytes out = to_bytes(fmt::format("*{}\r\n", arguments.size()));
  for (const ByteView argument : arguments) append_bulk(out, argument);
  write(out);
}

}  // namespace forsmith::oracle
