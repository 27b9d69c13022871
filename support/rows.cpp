#include "support/rows.hpp"

#include <array>
#include <cstring>

namespace forsmith {
namespace {

/// Two overlapping moves of a fixed size cover any length from `Size` to twice that.
template <std::size_t Size>
void copy_short_rows(const Rows& from, const OutRows& to, std::size_t count) {
  // Copies that no store of a byte can change, so they stay in registers.
  const std::uint8_t* source = from.data;
  std::uint8_t* target = to.data;
  const std::size_t source_stride = from.stride;
  const std::size_t target_stride = to.stride;
  const std::size_t last = from.bytes - Size;
  if (last == 0) {
    // Four rows are loaded before any is stored. On a processor that guards against speculative store bypass, a load
    // waits for the stores before it.
    for (; count >= 4; count -= 4, source += 4 * source_stride, target += 4 * target_stride) {
      std::array<std::array<std::uint8_t, Size>, 4> held;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < held.size(); ++i) std::memcpy(held[i].data(), source + i * source_stride, Size);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < held.size(); ++i) std::memcpy(target + i * target_stride, held[i].data(), Size);
    }
    for (; count > 0; --count, source += source_stride, target += target_stride) std::memcpy(target, source, Size);
    return;
  }
  for (; count > 0; --count, source += source_stride, target += target_stride) {
    std::memcpy(target, source, Size);
    std::memcpy(target + last, source + last, Size);
  }
}

}  // namespace

void copy_rows(const Rows& from, const OutRows& to, std::size_t count) {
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
