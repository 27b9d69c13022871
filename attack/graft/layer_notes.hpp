#pragma once

#include <cstdint>
#include <functional>

#include "attack/core/oracle_link.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith {

/// What `graft` keeps of a signature: the layers whose keys a search for R can reach. A faulty signer may never give
/// the same signature again, so they are kept whole. `graft_note_bytes` states the layout.
class LayerNotes {
 public:
  /// `digits` is empty if the signature is invalid.
  using Visit = std::function<void(const sphincs_plus::Position& key, ByteView nodes, ByteView digits)>;

  /// Both must outlive this.
  LayerNotes(const sphincs_plus::SphincsPlus& scheme, const sphincs_plus::PublicKey& key);

  /// Verifies the signature on the way. Returns false, and writes nothing, if it leads to no instance.
  [[nodiscard]] bool write(const Answer& answer, ByteSpan note) const;
  void for_each_layer(ByteView note, const Visit& visit) const;
  /// The end of the noted signature, from this layer up.
  [[nodiscard]] ByteView layers_from(ByteView note, unsigned layer) const;

 private:
  const sphincs_plus::SphincsPlus* scheme_;
  const sphincs_plus::PublicKey* key_;
  unsigned first_layer_;
};

}  // namespace forsmith
