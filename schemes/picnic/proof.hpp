#pragma once

#include <optional>
#include <vector>

#include "schemes/picnic/proof_system.hpp"

namespace forsmith::picnic {

/// The answer to one repetition's challenge e, in the order in which it is sent.
struct Opening {
  ByteView commitment{};   ///< Of party e + 2. PICNIC+WOTS sends a chain node in its place.
  ByteView unruh{};        ///< G of party e + 2, if the scheme sends it.
  ByteView transcript{};   ///< Of party e + 1.
  ByteView first_seed{};   ///< Of party e.
  ByteView second_seed{};  ///< Of party e + 1.
  ByteView key_share{};    ///< Of party 2, if it is opened: no seed gives that one.
};

/// A signature in parts. It borrows their bytes.
struct Proof {
  Challenges challenges;
  ByteView salt;
  std::vector<Opening> openings;
};

[[nodiscard]] Bytes encode_proof(const Parameters& set, const Proof& proof);

/// Nothing for a challenge of 3, a spare bit that is not zero, or any length but the one that the challenges imply.
[[nodiscard]] std::optional<Proof> decode_proof(const Parameters& set, ByteView signature);

}  // namespace forsmith::picnic
