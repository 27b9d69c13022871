#include "schemes/files/saved_bytes.hpp"

#include <openssl/pem.h>

#include <algorithm>
#include <array>

#include "schemes/files/libcrypto.hpp"
#include "support/base64.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace forsmith {

std::optional<std::string> saved_hex_digits(std::string_view text) {
  constexpr std::string_view separators = " \t\n:,;-\"'{}[]";
  std::string digits;
  for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
    std::string_view group = text.substr(start, text.find_first_of(separators, start) - start);
    start += group.size();
    if (group.starts_with("0x") || group.starts_with("0X")) {
      group.remove_prefix(2);
      if (group.size() == 1) digits += '0';
    }
    if (group.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) return std::nullopt;
    digits += group;
  }
  return digits;
}

std::optional<Bytes> saved_base64(std::string_view text) {
  text = trimmed(text);
  if (text.size() > 1 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
  // The dashes of PEM are letters of the alphabet for URLs.
  if (!is_plain_text(text) || text.find(pem_opening) != std::string_view::npos) return std::nullopt;
  try {
    return from_base64(text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Bytes saved_bytes(Bytes content) {
  const std::string text = decode_text(content);
  if (const auto digits = saved_hex_digits(text)) return digits->size() % 2 == 0 ? from_hex(*digits) : content;
  // A few words of prose are base64 too, but no key or signature is that short.
  constexpr std::size_t shortest = 32;
  if (auto bytes = saved_base64(text); bytes && bytes->size() >= shortest) return std::move(*bytes);
  return content;
}

bool is_plain_text(std::string_view text) {
  return std::ranges::none_of(text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; });
}

std::vector<PemBlock> read_pem_blocks(std::string_view text) {
  // libcrypto takes a blank line for the end of a header, a colon for its start, and an indented block for no block.
  std::string tidy;
  bool is_encrypted = false;
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view bare = trimmed(line);
    is_encrypted = is_encrypted || bare == "Proc-Type: 4,ENCRYPTED";
    if (!bare.empty() && (bare.starts_with('-') || bare.find(": ") == std::string_view::npos)) (tidy += bare) += '\n';
  }
  std::ranges::replace(tidy, ':', ' ');
  const LibcryptoPointer<BIO> source = memory_source(as_bytes(tidy));
  std::vector<PemBlock> blocks;
  char* label = nullptr;
  char* header = nullptr;
  unsigned char* content = nullptr;
  for (long size = 0; PEM_read_bio(source.get(), &label, &header, &content, &size) == 1;) {
    constexpr auto release = [](void* memory) { OPENSSL_free(memory); };
    const std::array<LibcryptoPointer<void>, 3> owners{{{label, release}, {header, release}, {content, release}}};
    blocks.push_back({label, Bytes(content, content + size), is_encrypted});
  }
  ERR_clear_error();
  if (blocks.empty()) throw InputError("its PEM is damaged or cut short");
  return blocks;
}

}  // namespace forsmith
