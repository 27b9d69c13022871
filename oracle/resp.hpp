#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "oracle/socket.hpp"

namespace forsmith::oracle {

/// The peer sent something that is not RESP2, or is past a limit. The connection cannot go on.
class ProtocolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The flat part of RESP2: lines, bulk strings and arrays of those. Memory grows only as bytes really arrive, whatever
/// length the peer declares.
class RespStream {
 public:
  explicit RespStream(Socket socket) : socket_(std::move(socket)) {}

  [[nodiscard]] Socket& socket() { return socket_; }

  /// Reads from now on fail once this much time has passed.
  void allow(Clock::duration time) { deadline_ = Clock::now() + time; }
  /// Calls `check` after each `interval` for which a read has had no bytes. It may throw to end the wait.
  void on_silence(Clock::duration interval, std::function<void(Clock::duration silence)> check);
  void wait_for_input();
  /// Returns the line without its CRLF.
  [[nodiscard]] std::string read_line();
  /// A whole number of `unit`s, at least one and at most `most_units`. Valid until the next read.
  [[nodiscard]] ByteView read_units(std::size_t unit, std::size_t most_units);
  /// The body of a bulk string, and its CRLF.
  [[nodiscard]] Bytes read_bulk(std::size_t size);
  void read_bulk_end();
  /// An array of bulk strings, or an inline command: words on one line, as typed into `nc`. `admit` is told the size
  /// of each piece of a bulk string before it is kept, and may throw.
  [[nodiscard]] std::vector<Bytes> read_request(std::size_t byte_limit,
                                                const std::function<void(std::size_t)>& admit = {});

  void write(ByteView bytes);
  void write_line(std::string_view line);
  void write_bulk(ByteView bytes);
  void write_request(std::initializer_list<ByteView> arguments);

 private:
  [[nodiscard]] ByteView buffered() const { return ByteView(buffer_).subspan(start_, end_ - start_); }
  void fill(std::size_t capacity);
  /// Returns the line without its line feed, and with any carriage return.
  [[nodiscard]] std::string read_raw_line();

  Socket socket_;
  Clock::time_point deadline_;
  Clock::duration silence_interval_{};
  std::function<void(Clock::duration)> check_silence_;
  Bytes buffer_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

}  // namespace forsmith::oracle
