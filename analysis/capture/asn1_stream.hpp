#pragma once

// libcrypto parses a structure only as a whole in memory. The functions here use just its reader of tags and lengths,
// to check the depth of a structure or to take out its content before libcrypto parses it.

#include <cstddef>
#include <functional>

#include "schemes/message.hpp"
#include "support/bytes.hpp"

namespace forsmith {

constexpr unsigned deepest_asn1 = 64;

/// Throws the InputError for ASN.1 that is damaged or cut short.
[[noreturn]] void refuse_asn1();

/// Whether the bytes start as a certificate, revocation list, request or CMS file does.
[[nodiscard]] bool starts_like_container(ByteView start);
[[nodiscard]] bool starts_like_signed_data(ByteView start);

/// The length of the element that the bytes start with. Throws BeyondLimit if it is nested deeper than
/// `deepest_asn1`, and InputError if it is malformed.
[[nodiscard]] std::size_t asn1_element_length(ByteView bytes);

/// Gives the next piece of a stream, or nothing at its end.
using NextPiece = std::function<Bytes()>;

struct DetachedSignedData {
  /// The CMS structure without its content.
  Bytes ber;
  bool had_content = false;
};

/// Streams CMS SignedData of any size, and passes its content to `sink`. Throws as `asn1_element_length` does.
[[nodiscard]] DetachedSignedData detach_content(const NextPiece& next, const Message::Sink& sink);

}  // namespace forsmith
