#include "schemes/support/rows.hpp"

#include <cstring>

namespace forsmith {
namespace {

/// Two overlapping moves of a fixed size cover any length from `Size` to twice that.
template <std::size_t Size>
void copy_short_rows(Rows from, OutRows to, std::size_t count) {
  const std::size_t last = from.bytes - Size;
  if (last == 0) {
    for (std::size_t i = 0; i < count; ++i) std::memcpy(to[i], from[i], Size);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(to[i], from[i], Size);
    std::memcpy(to[i] + last, from[i] + last, Size);
  }
}

}  // namespace

void copy_rows(Rows from, OutRows to, std::size_t count) {
  if (from.bytes > 64) {
    for (std::size_t i = 0; i < count; ++i) std::memcpy(to[i], from[i], from.bytes);
  } else if (from.bytes >= 32) {
    copy_short_rows<32>(from, to, count);
  } else if (from.bytes >= 16) {
    copy_short_rows<16>(from, to, count);
  } else if (from.bytes >= 8) {
    copy_short_rows<8>(from, to, count);
  } else if (from.bytes >= 4) {
    copy_short_rows<4>(from, to, count);
  } else if (from.bytes >= 2) {
    copy_short_rows<2>(from, to, count);
  } else if (from.bytes == 1) {
    copy_short_rows<1>(from, to, count);
  }
}

}  // namespace forsmith
