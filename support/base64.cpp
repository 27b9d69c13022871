#include "support/base64.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>
#include <string>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

/// libcrypto takes only whole groups of the standard alphabet, and decodes padding as zeros.
bool decode_base64(std::string_view digits, Bytes& bytes) {
  const std::size_t length = digits.find_last_not_of('=') + 1;
  if (digits.size() % 4 != 0 || digits.size() - length > 2 || digits.find('=') < length) return false;
  bytes.resize(digits.size() / 4 * 3);
  const int decoded = EVP_DecodeBlock(bytes.data(), as_bytes(digits).data(), static_cast<int>(digits.size()));
  if (decoded != static_cast<int>(bytes.size())) return false;
  bytes.resize(length * 3 / 4);
  return true;
}

}  // namespace

Bytes from_base64(std::string_view text) {
  Bytes bytes;
  if (text.empty() || decode_base64(text, bytes)) return bytes;
  std::string digits(text);
  std::erase_if(digits, [](char letter) { return std::string_view(" \t\r\n").find(letter) != std::string_view::npos; });
  std::ranges::replace(digits, '-', '+');
  std::ranges::replace(digits, '_', '/');
  digits.resize(divide_up(digits.size(), 4) * 4, '=');
  if (!decode_base64(digits, bytes)) throw InputError(fmt::format("'{}' is not base64", printable(text)));
  return bytes;
}

}  // namespace forsmith
