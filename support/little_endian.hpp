#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "support/bytes.hpp"

namespace forsmith {

static_assert(std::endian::native == std::endian::little);

inline void store_little_endian(std::uint64_t value, std::uint8_t* out, std::size_t bytes) {
  std::memcpy(out, &value, bytes);
}

[[nodiscard]] inline std::uint64_t load_little_endian(const std::uint8_t* in, std::size_t bytes) {
  std::uint64_t value = 0;
  std::memcpy(&value, in, bytes);
  return value;
}

inline void append_little_endian(Bytes& out, std::uint64_t value, std::size_t bytes) {
  append(out, {reinterpret_cast<const std::uint8_t*>(&value), bytes});
}

}  // namespace forsmith
