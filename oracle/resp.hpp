#pragma once

#include <cstddef>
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
  void wait_for_input();
  /// Without its CRLF.
  [[nodiscard]] std::string read_line();
  /// A whole number of `unit`s, at least one and at most `most_units`. Valid until the next read.
  [[nodiscard]] ByteView read_units(std::size_t unit, std::size_t most_units);
  /// The body of a bulk string, and its CRLF.
  [[nodiscard]] Bytes read_bulk(std::size_t size);
  void read_bulk_end();
  [[nodiscard]] std::vector<Bytes> read_request(std::size_t byte_limit);

  void write(ByteView bytes);
  void write_line(std::string_view line);
  void write_bulk(ByteView bytes);
  void write_request(std::initializer_list<ByteView> arguments);

 private:
  [[nodiscard]] ByteView buffered() const { return ByteView(buffer_).subspan(start_, end_ - start_); }
  void fill(std::size_t capacity);

  Socket socket_;
  Clock::time_point deadline_;
  Bytes buffer_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

}  // namespace forsmith::oracle
