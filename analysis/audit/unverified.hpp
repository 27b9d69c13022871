#pragma once

#include <cstdint>

#include "analysis/audit/finding.hpp"
#include "analysis/audit/node_sample.hpp"
#include "analysis/audit/origins.hpp"

namespace forsmith {

/// Where the few-time nodes lie in a signature whose hash or layout is not known.
struct UnverifiedLayout {
  std::size_t node_bytes = 0;
  /// The nodes fill the bytes from `first` up to `end`, and the hypertree's signature follows.
  std::size_t first = 0;
  std::size_t end = 0;

  /// Throws InputError for a scheme that has no few-time keys.
  [[nodiscard]] static UnverifiedLayout of(const Scheme& scheme);
};

struct UnverifiedAudit : SignerFindings {
  std::uint64_t signatures = 0;
  /// Records that could not be read, or whose signature is too short.
  std::uint64_t invalid = 0;
};

/// Tests for `shared-secrets` with no hash and no key. In a sound hypertree, two signatures that share a few-time node
/// have the same instance, so they are identical after the few-time part.
class UnverifiedAuditor {
 public:
  /// Throws InputError for an impossible layout.
  UnverifiedAuditor(const UnverifiedLayout& layout, std::uint64_t memory_bytes);

  /// Throws InputError if the signature has nothing after the few-time part.
  void add(const Origin& origin, ByteView signature);
  [[nodiscard]] UnverifiedAudit report();

 private:
  UnverifiedLayout layout_;
  std::uint64_t memory_bytes_;
  NodeSample nodes_;
  Origins origins_;
};

/// Streams the files through an `UnverifiedAuditor`.
[[nodiscard]] UnverifiedAudit audit_unverified(const UnverifiedLayout& layout, const IssuedFiles& files,
                                               std::uint64_t memory_bytes, const IssuedListener& listener = {});

}  // namespace forsmith
