#pragma once

// What the signatures that one key has issued give away. Link forsmith::analysis.
//
//   Audit                  The security left, and the `findings`: flaws of the signer that the signatures show.
//   audit(scheme, key, AuditOptions)   Reads them from files and folders.
//   Auditor                Takes them one at a time.

#include <span>

#include "analysis/audit/audit.hpp"
#include "analysis/audit/auditor.hpp"
#include "scheme.hpp"

namespace forsmith {

struct SignedMessage {
  Bytes message;
  Signature signature;
  Framing framing{};
};

/// Audits signatures that are in memory. A finding names them by their place in `issued`, as lines counted from 1.
[[nodiscard]] inline Audit audit(const Scheme& scheme, const PublicKey& key, std::span<const SignedMessage> issued) {
  Auditor auditor(scheme, key.bytes());
  std::uint64_t place = 0;
  for (const auto& [message, signature, framing] : issued)
    auditor.add({.origin = {.line = ++place}, .message = message, .signature = signature.bytes(), .framing = framing});
  return auditor.report();
}

[[nodiscard]] inline Audit audit(const Scheme& scheme, const PublicKey& key, const AuditOptions& options) {
  return audit(scheme, key.bytes(), options);
}

}  // namespace forsmith
