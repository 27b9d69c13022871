#pragma once

// The signatures in X.509 and CMS. Each function throws NotASignature for a structure that holds none, and InputError
// for a damaged one.

#include <functional>
#include <optional>
#include <vector>

#include "analysis/capture/asn1_stream.hpp"
#include "analysis/capture/signed_item.hpp"

namespace forsmith {

/// Of one certificate, revocation list, certificate request or CMS file in DER or BER, or of several end to end.
[[nodiscard]] std::vector<SignedItem> container_items(ByteView der);

/// Of a CMS file too long to hold in memory. Each call of `open` starts the file again.
[[nodiscard]] std::vector<SignedItem> streamed_cms_items(const std::function<NextPiece()>& open);

/// Of an S/MIME message, which is what `openssl cms -sign` writes unless told otherwise.
[[nodiscard]] std::vector<SignedItem> smime_items(ByteView message);

/// The content with CRLF for each line end, as `openssl cms -sign` signs it without `-binary`. Nothing unless it is
/// text that this would change.
[[nodiscard]] std::optional<Message> with_mime_line_ends(const Message& content);

/// Every way in which an item may name the key in this certificate as its signer.
[[nodiscard]] SignerName name_in_certificate(ByteView der);

}  // namespace forsmith
