#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace forsmith {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;
using ByteSpan = std::span<std::uint8_t>;

[[nodiscard]] inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}
[[nodiscard]] inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
[[nodiscard]] inline Bytes to_bytes(ByteView bytes) { return {bytes.begin(), bytes.end()}; }
[[nodiscard]] inline Bytes to_bytes(std::string_view text) { return to_bytes(as_bytes(text)); }
[[nodiscard]] inline bool same_bytes(ByteView left, ByteView right) { return as_text(left) == as_text(right); }

void append(Bytes& bytes, ByteView more);
[[nodiscard]] Bytes concatenate(std::initializer_list<ByteView> parts);

/// Lower case.
[[nodiscard]] std::string to_hex(ByteView bytes);
/// Either letter case, with an optional `0x` and any white space. Throws InputError on anything else.
[[nodiscard]] Bytes from_hex(std::string_view text);

/// From the operating system's generator.
[[nodiscard]] Bytes random_bytes(std::size_t count);

/// Throws InputError unless `bytes`, which the message calls `what`, has the size that `scheme` needs.
void require_size(ByteView bytes, std::size_t size, std::string_view what, std::string_view scheme);

inline void store_big_endian(std::uint64_t value, std::uint8_t* out, std::size_t bytes) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < bytes; ++i) out[i] = static_cast<std::uint8_t>(value >> (8 * (bytes - 1 - i)));
}

[[nodiscard]] inline std::uint64_t load_big_endian(const std::uint8_t* in, std::size_t bytes) {
  std::uint64_t value = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < bytes; ++i) value = value << 8U | in[i];
  return value;
}

void append_big_endian(Bytes& out, std::uint64_t value, std::size_t bytes);

[[nodiscard]] constexpr std::size_t divide_up(std::size_t dividend, std::size_t divisor) {
  return (dividend + divisor - 1) / divisor;
}
[[nodiscard]] constexpr std::size_t bytes_for_bits(std::size_t bits) { return divide_up(bits, 8); }
[[nodiscard]] constexpr std::uint64_t low_mask(unsigned bits) {
  return bits >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << bits) - 1;
}

}  // namespace forsmith
