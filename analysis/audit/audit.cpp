#include "analysis/audit/audit.hpp"

#include <any>
#include <utility>

namespace forsmith {

Audit audit(const Scheme& scheme, ByteView public_key, IssuedFiles files, const AuditSettings& settings,
            const IssuedListener& listener) {
  Auditor auditor(scheme, public_key, settings);
  files.include_invalid = true;
  // The auditor verifies as it examines, so each signature is hashed only once.
  files.verify = [&](IssuedSignature& issued) {
    Auditor::Examined examined = auditor.examine(issued);
    issued.examined = std::move(examined.add);
    return examined.is_valid;
  };
  std::uint64_t invalid_added = 0;
  const IssuedTotals totals = read_issued(scheme, public_key, files, listener, [&](const IssuedSignature& issued) {
    // An invalid signature may have been tried in several modes, so it is examined again in the one that it is given.
    const auto* const examined = issued.is_valid ? std::any_cast<std::function<void()>>(&issued.examined) : nullptr;
    return [&, is_valid = issued.is_valid, add = examined != nullptr ? *examined : auditor.examine(issued).add] {
      invalid_added += !is_valid;
      add();
    };
  });
  if (totals.invalid > invalid_added) auditor.add_unreadable(totals.invalid - invalid_added);
  Audit result = auditor.report();
  if (!totals.foreign_digest.empty()) {
    result.security_bits = result.quantum_bits = 0;
    result.signatures_left = 0;
    result.limited_by = "pre-hash";
    result.warnings.push_back("the key has signed content through the digest " + totals.foreign_digest +
                              ", which FIPS 205 does not allow. One collision of it forges, so it counts as 0 bits");
  }
  return result;
}

Audit audit(const Scheme& scheme, ByteView public_key, const AuditOptions& options) {
  const auto bad = [&](const Origin& origin, const std::string& fault) {
    if (options.bad_record) options.bad_record(origin.line, fault);
  };
  return audit(scheme, public_key, {{options.capture}, options.encoding, options.prehash},
               {.most_instances = options.most_instances}, {.bad = bad, .progress = options.progress});
}

}  // namespace forsmith
