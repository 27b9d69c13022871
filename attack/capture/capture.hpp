#pragma once

#include <memory>

#include "analysis/audit/auditor.hpp"
#include "attack/campaign/request.hpp"

namespace forsmith {

class CapturedSignatures;

/// Signatures that a key has already issued, read once and audited, for campaigns to forge from. There is no oracle. A
/// forgery counts if it verifies and its message is not in the capture.
class Capture {
 public:
  /// Reads the files as `audit` does. Throws InputError if none of the signatures verifies.
  Capture(const Scheme& scheme, ByteView public_key, IssuedFiles files, const IssuedListener& listener = {});

  [[nodiscard]] const Audit& audit() const { return audit_; }

  /// Makes the request forge from this capture. If it names no attack, it gets the one to which the audit gives the
  /// fewest tries. Throws InputError if it names an oracle, or an attack that needs one.
  [[nodiscard]] ForgeRequest as_source_of(ForgeRequest request) const;

 private:
  std::shared_ptr<const CapturedSignatures> signatures_;
  Audit audit_;
};

}  // namespace forsmith
