#include "support/bytes.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

/// Above 15 for any other character. It has no table and no branch, so that a loop of it can use vectors.
std::uint8_t hex_value(char character) {
  const auto digit = static_cast<std::uint8_t>(character - '0');
  const auto letter = static_cast<std::uint8_t>((character | 0x20) - 'a');
  return std::min<std::uint8_t>(digit < 10 ? digit : 0xff, letter < 6 ? static_cast<std::uint8_t>(letter + 10) : 0xff);
}

/// False unless the text is digit pairs alone.
bool decode_plain_hex(std::string_view digits, Bytes& bytes) {
  const std::size_t count = digits.size() / 2;
  bytes.resize(count);
  const char* const in = digits.data();
  std::uint8_t* const out = bytes.data();
  std::uint8_t all_bits = 0;
#pragma omp simd reduction(| : all_bits)
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t high = hex_value(in[2 * i]);
    const std::uint8_t low = hex_value(in[2 * i + 1]);
    all_bits |= static_cast<std::uint8_t>(high | low);
    out[i] = static_cast<std::uint8_t>(high << 4U | low);
  }
  return all_bits < 16 && digits.size() % 2 == 0;
}

}  // namespace

void append(Bytes& bytes, ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

Bytes concatenate(std::initializer_list<ByteView> parts) {
  Bytes whole;
  for (const ByteView part : parts) append(whole, part);
  return whole;
}

void append_big_endian(Bytes& out, std::uint64_t value, std::size_t bytes) {
  out.resize(out.size() + bytes);
  store_big_endian(value, out.data() + out.size() - bytes, bytes);
}

std::string to_hex(ByteView bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  text.reserve(2 * bytes.size());
  for (const std::uint8_t byte : bytes) {
    text += digits[byte >> 4U];
    text += digits[byte & 15U];
  }
  return text;
}

Bytes from_hex(std::string_view text) {
  std::string_view digits = trimmed(text);
  if (digits.starts_with("0x") || digits.starts_with("0X")) digits.remove_prefix(2);
  Bytes bytes;
  if (decode_plain_hex(digits, bytes)) return bytes;
  bytes.clear();
  int high = -1;
  for (const char digit : digits) {
    const int value = hex_value(digit);
    if (value > 15) {
      if (std::isspace(static_cast<unsigned char>(digit)) != 0) continue;
      throw InputError(fmt::format("'{}' is not hex: it has a '{}'", printable(text), printable({&digit, 1})));
    }
    if (high >= 0) bytes.push_back(static_cast<std::uint8_t>(high * 16 + value));
    high = high < 0 ? value : -1;
  }
  if (high >= 0) throw InputError(fmt::format("'{}' is not hex: it has an odd number of digits", printable(text)));
  return bytes;
}

Bytes random_bytes(std::size_t count) {
  constexpr std::size_t most_at_once = 256;
  Bytes bytes(count);
  for (std::size_t done = 0; done < count; done += most_at_once) {
    if (getentropy(bytes.data() + done, std::min(most_at_once, count - done)) != 0) {
      throw EnvironmentError("the system's random generator failed");
    }
  }
  return bytes;
}

void require_size(ByteView bytes, std::size_t size, std::string_view what, std::string_view scheme) {
  if (bytes.size() != size) {
    throw InputError(fmt::format("the {} has {} bytes, but {} needs {}", what, bytes.size(), scheme, size));
  }
}

}  // namespace forsmith
