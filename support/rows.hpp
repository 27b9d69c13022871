#pragma once

#include <cstddef>
#include <cstdint>

#include "support/bytes.hpp"

namespace forsmith {

/// Byte strings of one length, evenly spaced in memory. With a stride of 0, every row is the same string.
template <class Byte>
struct Strided {
  Byte* data = nullptr;
  std::size_t bytes = 0;
  std::size_t stride = 0;

  [[nodiscard]] Byte* operator[](std::size_t row) const { return data + row * stride; }
  [[nodiscard]] Strided from(std::size_t row) const { return {(*this)[row], bytes, stride}; }
  /// The same part of every row.
  [[nodiscard]] Strided part(std::size_t offset, std::size_t length) const { return {data + offset, length, stride}; }
};

using Rows = Strided<const std::uint8_t>;
using OutRows = Strided<std::uint8_t>;

[[nodiscard]] inline Rows packed(const std::uint8_t* data, std::size_t bytes) { return {data, bytes, bytes}; }
[[nodiscard]] inline OutRows packed_out(std::uint8_t* data, std::size_t bytes) { return {data, bytes, bytes}; }
[[nodiscard]] inline Rows repeated(ByteView bytes) { return {bytes.data(), bytes.size(), 0}; }
[[nodiscard]] inline Rows readable(OutRows rows) { return {rows.data, rows.bytes, rows.stride}; }

/// Copies `from.bytes` of each row. Far quicker than a `memcpy` a row when rows are short.
void copy_rows(const Rows& from, const OutRows& to, std::size_t count);

}  // namespace forsmith
