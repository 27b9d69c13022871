#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <tuple>

#include "analysis/audit/finding.hpp"
#include "analysis/audit/traces.hpp"

namespace forsmith {

/// The test for `wots-reuse`: a one-time key that has signed two values.
///
/// A valid signature's trace has its digits. An invalid one's come from comparing its chain nodes with those of a
/// valid signature by the same key, so the test keeps such nodes while it has room.
class KeyReuseTest {
 public:
  /// It keeps at most `node_memory_bytes` of nodes.
  KeyReuseTest(const Traces& traces, std::size_t node_memory_bytes) : traces_(&traces), room_(node_memory_bytes) {}

  /// Takes the signature that has this number among the traces.
  void add(std::uint32_t number, ByteView signature);
  /// Looks at the layers from `first_layer` up. An invalid signature may have reused a key whose nodes cannot be
  /// compared; this returns the fewest bits that such a reuse could leave.
  double report(unsigned first_layer, SignerFindings& result) const;

 private:
  using Key = std::tuple<std::uint32_t, std::uint64_t, std::uint32_t>;
  using Uses = std::span<const Traces::KeyUse>;
  struct Tally;

  void examine_key(Uses uses, Tally& tally) const;
  /// Nothing if the nodes were not kept.
  [[nodiscard]] std::optional<Bytes> digits_of_invalid(const Traces::KeyUse& valid, std::uint32_t invalid) const;

  const Traces* traces_;
  std::size_t room_;
  std::size_t valid_bytes_ = 0;
  std::size_t invalid_bytes_ = 0;
  /// The chain nodes of a valid signature by each key.
  std::map<Key, Bytes> valid_nodes_;
  std::map<std::uint32_t, Bytes> invalid_signatures_;
  std::set<Key> keys_of_invalid_;
};

}  // namespace forsmith
