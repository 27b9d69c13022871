#pragma once

#include <cstdint>
#include <vector>

#include "analysis/audit/finding.hpp"
#include "analysis/audit/node_sample.hpp"
#include "analysis/audit/traces.hpp"

namespace forsmith {

/// The test for `shared-secrets`: one node at two addresses.
class SharedSecretsTest {
 public:
  explicit SharedSecretsTest(const Traces& traces);

  /// The fingerprint of each node of a signature. Safe from any thread.
  [[nodiscard]] std::vector<std::uint64_t> fingerprints(ByteView signature) const;
  /// Takes those of the valid signature that has this number among the traces.
  void add(std::uint32_t signature, const std::vector<std::uint64_t>& fingerprints);
  void report(SignerFindings& result);

  [[nodiscard]] std::size_t memory_bytes() const { return secrets_.memory_bytes() + others_.memory_bytes(); }

 private:
  const Traces* traces_;
  /// Few-time secrets and the starts of chains. Every other node is hashed with its address, so in a valid signature
  /// these are the nodes that a flaw can repeat.
  NodeSample secrets_;
  NodeSample others_;
};

}  // namespace forsmith
