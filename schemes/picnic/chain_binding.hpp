#pragma once

#include <span>
#include <vector>

#include "schemes/picnic/binding.hpp"

namespace forsmith::picnic {

/// PICNIC+WOTS: the challenge hashes only the end of one hash chain a repetition, and the output shares choose which
/// node of it is sent. Nothing ties those ends to the public key, so this binds no one.
class ChainBinding final : public Binding {
 public:
  explicit ChainBinding(const ProofSystem& system);

  RowHash commit(const Views& views, ByteView secret) override;
  Proof open(const Views& views, const Challenges& challenges) override;
  RowHash recommit(const Views& views, const Proof& proof) override;

 private:
  void derive_secrets(const Views& views, ByteView secret);
  [[nodiscard]] std::vector<unsigned> positions(const Views& views) const;
  /// Takes the node of chain t from step `from[t]` to step `to[t]`.
  void advance(Bytes& nodes, std::span<const unsigned> from, std::span<const unsigned> to) const;
  [[nodiscard]] RowHash absorb_ends(Bytes nodes, std::span<const unsigned> from) const;

  const ProofSystem* system_;
  WotsParameters wots_;
  std::size_t chains_;
  RowHash hash_;
  Bytes nodes_;  ///< The secrets after `commit`, and the nodes to send after `open`.
};

}  // namespace forsmith::picnic
