#include "analysis/capture/asn1_stream.hpp"

#include <fmt/format.h>
#include <openssl/asn1.h>
#include <openssl/err.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/capture/signed_item.hpp"

namespace forsmith {
namespace {

constexpr std::uint8_t sequence_tag = V_ASN1_CONSTRUCTED | V_ASN1_SEQUENCE;
constexpr std::uint8_t indefinite_length = 0x80;

/// The bytes after a SEQUENCE's tag and a length of over 127, or nothing.
ByteView inside_long_sequence(ByteView start) {
  if (start.size() < 12 || start[0] != sequence_tag || start[1] < 0x80 || start[1] > 0x88) return {};
  return start.subspan(2U + (start[1] & 0x7fU));
}

class Asn1Stream {
 public:
  struct Header {
    Bytes encoding;
    bool is_constructed = false;
    /// The position after the element; nothing if two zeros end it.
    std::optional<std::uint64_t> end;
  };

  Asn1Stream(ByteView start, NextPiece next) : ahead_(start), next_(std::move(next)) {}

  [[nodiscard]] std::uint64_t position() const { return position_; }

  Header header() {
    constexpr std::size_t longest_header = 32;
    fill(longest_header);
    const unsigned char* after = ahead_.data();
    long length = 0;
    int tag = 0;
    int tag_class = 0;
    // It also reports an error for an element that is longer than the buffer, but then it has read the header.
    const int flags = ASN1_get_object(&after, &length, &tag, &tag_class, static_cast<long>(ahead_.size()));
    ERR_clear_error();
    if (after == ahead_.data()) refuse_asn1();
    Header read{to_bytes(take(static_cast<std::size_t>(after - ahead_.data()))), (flags & V_ASN1_CONSTRUCTED) != 0, {}};
    // The lowest flag marks an indefinite length.
    if ((flags & 1) == 0) read.end = position_ + static_cast<std::uint64_t>(length);
    return read;
  }

  /// Once this is false, the element has been read to its end.
  bool has_member(const Header& parent) {
    if (!parent.is_constructed || (parent.end && position_ > *parent.end)) refuse_asn1();
    if (parent.end) return position_ < *parent.end;
    fill(2);
    if (ahead_.size() < 2 || ahead_[0] != 0 || ahead_[1] != 0) return true;
    take(2);
    return false;
  }

  Header member(const Header& parent) {
    if (!has_member(parent)) refuse_asn1();
    return header();
  }

  /// Reads the rest of an element. Its tags and lengths go to `framing`, and its values to `values`.
  void pass(const Header& element, const Message::Sink& framing, const Message::Sink& values, unsigned depth = 1) {
    if (depth > deepest_asn1) throw BeyondLimit(fmt::format("its ASN.1 is nested deeper than {} levels", deepest_asn1));
    framing(element.encoding);
    if (element.is_constructed) {
      while (has_member(element)) pass(header(), framing, values, depth + 1);
      if (!element.end) framing(Bytes(2));
      return;
    }
    while (position_ < element.end.value_or(0)) {
      fill(1);
      if (ahead_.empty()) refuse_asn1();
      values(take(std::min<std::uint64_t>(ahead_.size(), *element.end - position_)));
    }
  }

 private:
  void fill(std::size_t size) {
    while (ahead_.size() < size && next_) {
      Bytes piece = next_();
      if (piece.empty()) return;
      if (!ahead_.empty()) piece = concatenate({ahead_, piece});
      buffer_ = std::move(piece);
      ahead_ = buffer_;
    }
  }

  ByteView take(std::size_t size) {
    position_ += size;
    return std::exchange(ahead_, ahead_.subspan(size)).first(size);
  }

  Bytes buffer_;
  ByteView ahead_;
  NextPiece next_;
  std::uint64_t position_ = 0;
};

void ignore_bytes(ByteView /*bytes*/) {}

}  // namespace

void refuse_asn1() { throw InputError("its ASN.1 is damaged or cut short"); }

bool starts_like_container(ByteView start) {
  const ByteView inside = inside_long_sequence(start);
  return !inside.empty() && (inside[0] == sequence_tag || inside[0] == V_ASN1_OBJECT);
}

bool starts_like_signed_data(ByteView start) {
  // The object identifier 1.2.840.113549.1.7.2, in DER.
  return as_text(inside_long_sequence(start)).starts_with("\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02");
}

std::size_t asn1_element_length(ByteView bytes) {
  Asn1Stream stream(bytes, {});
  stream.pass(stream.header(), ignore_bytes, ignore_bytes);
  return stream.position();
}

DetachedSignedData detach_content(const NextPiece& next, const Message::Sink& sink) {
  // RFC 5652: ContentInfo {type, [0] SignedData {version, digests, EncapsulatedContentInfo {type, [0] content}, ...}}.
  // The four elements around the content are written again with indefinite lengths.
  Asn1Stream stream({}, next);
  DetachedSignedData detached;
  const Message::Sink keep = [&](ByteView bytes) {
    if (detached.ber.size() > longest_container) {
      throw BeyondLimit(fmt::format("it has over {} MiB beside its content", longest_container >> 20U));
    }
    append(detached.ber, bytes);
  };
  const auto open = [&](Asn1Stream::Header element) {
    keep(Bytes{element.encoding.front(), indefinite_length});
    return element;
  };
  const auto copy_member = [&](const Asn1Stream::Header& parent) { stream.pass(stream.member(parent), keep, keep); };
  const auto close = [&](const Asn1Stream::Header& element) {
    while (stream.has_member(element)) copy_member(element);
    keep(Bytes(2));
  };

  const auto content_info = open(stream.header());
  copy_member(content_info);
  const auto tagged = open(stream.member(content_info));
  const auto signed_data = open(stream.member(tagged));
  copy_member(signed_data);
  copy_member(signed_data);
  const auto encapsulated = open(stream.member(signed_data));
  copy_member(encapsulated);
  detached.had_content = stream.has_member(encapsulated);
  if (detached.had_content) {
    const auto content = stream.header();
    stream.pass(stream.member(content), ignore_bytes, sink);
    if (stream.has_member(content) || stream.has_member(encapsulated)) refuse_asn1();
  }
  keep(Bytes(2));
  for (const auto* element : {&signed_data, &tagged, &content_info}) close(*element);
  return detached;
}

}  // namespace forsmith
