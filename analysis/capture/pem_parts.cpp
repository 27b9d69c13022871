#include "analysis/capture/pem_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "analysis/capture/containers.hpp"
#include "schemes/files/saved_bytes.hpp"
#include "support/base64.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

bool is_cms_label(std::string_view label) {
  return label == "CMS" || label.starts_with("PKCS7") || label.starts_with("PKCS #7");
}

std::string label_of(std::string_view opening_line) {
  const std::string_view rest = opening_line.substr(pem_opening.size());
  return std::string(rest.substr(0, rest.find("-----")));
}

std::vector<SignedItem> block_items(const std::string& label, const std::string& text) {
  const bool is_bare_signature = label.ends_with("SIGNATURE") && !label.starts_with("PGP") && !label.starts_with("SSH");
  if (!is_bare_signature && !is_cms_label(label) && label.find("CERTIFICATE") == std::string::npos &&
      !label.ends_with("CRL")) {
    throw NotASignature(fmt::format("it is a PEM block of the kind '{}'", printable(label)));
  }
  Bytes der = std::move(read_pem_blocks(text).front().content);
  // OpenSSL appends its trust settings to such a certificate.
  if (label == "TRUSTED CERTIFICATE") der.resize(asn1_element_length(der));
  if (is_bare_signature && !starts_like_container(der)) return {SignedItem{.signature = std::move(der)}};
  return container_items(der);
}

/// Reads the file again, and decodes the block that opens on this line.
NextPiece block_stream(const Origin& block) {
  TextStream text(block.file);
  while (text.line() <= block.line && !text.ahead(1).empty()) {
    text.skip_to("\n");
    text.skip(1);
  }
  return [stream = std::make_shared<TextStream>(std::move(text)), digits = std::string()]() mutable {
    constexpr std::size_t piece_digits = std::size_t{1} << 16U;
    for (std::string_view more; digits.size() < piece_digits;) {
      more = stream->ahead(1);
      more = more.substr(0, more.find('-'));
      if (more.empty()) break;
      for (const std::string_view line : split(more, '\n')) digits += trimmed(line);
      stream->skip(more.size());
    }
    const std::size_t whole_groups = digits.size() / 4 * 4;
    Bytes piece = from_base64(std::string_view(digits).substr(0, whole_groups));
    digits.erase(0, whole_groups);
    return piece;
  };
}

/// Reads a block up to its closing line, or to the next block if that is missing. Nothing if it is longer than `limit`.
std::optional<std::string> read_block(std::string opening_line, LineReader& lines, std::size_t limit) {
  std::optional<std::string> text = std::move(opening_line) + '\n';
  for (const Line* line = nullptr;
       (line = lines.peek(0)) != nullptr && !trimmed(line->text).starts_with(pem_opening);) {
    const bool is_last = trimmed(line->text).starts_with(pem_closing);
    if (text && (line->is_too_long || text->size() + line->text.size() > limit)) text.reset();
    if (text) (*text += line->text) += '\n';
    static_cast<void>(lines.next());
    if (is_last) break;
  }
  return text;
}

}  // namespace

bool has_pem_block(std::string_view start) {
  const std::size_t opening = start.find(pem_opening);
  if (opening == std::string_view::npos) return false;
  const std::string_view before = start.substr(0, opening);
  const std::size_t last = before.find_last_not_of(" \t");
  // A quoted cell of a capture may hold one too.
  return last == std::string_view::npos || (before[last] == '\n' && std::ranges::count(before, '"') % 2 == 0);
}

void read_pem_parts(const FoundFile& file, LineReader lines, bool can_reopen, const TakePart& take) {
  // A part waits for the next, since the only block of a file is named by the file alone.
  std::optional<FilePart> waiting;
  std::size_t blocks = 0;
  while (const std::optional<Line> line = lines.next()) {
    const std::string_view opening = trimmed(line->text);
    if (!opening.starts_with(pem_opening)) continue;
    if (waiting) take(std::move(*waiting));
    ++blocks;
    const Origin origin{file.path, line->number};
    const std::string label = label_of(opening);
    const bool can_stream = can_reopen && is_cms_label(label);
    auto text = read_block(std::string(opening), lines, can_stream ? longest_cms_in_memory : longest_container);
    const std::size_t bytes = text ? text->size() : longest_cms_in_memory;
    waiting = FilePart{origin, bytes, [origin, label, can_stream, text = std::move(text)] {
                         if (text) return block_items(label, *text);
                         if (can_stream) return streamed_cms_items([origin] { return block_stream(origin); });
                         throw BeyondLimit(fmt::format("it is longer than {} MiB", longest_container >> 20U));
                       }};
  }
  if (blocks == 1) waiting->origin.line = 0;
  if (waiting) take(std::move(*waiting));
}

}  // namespace forsmith
