#pragma once

#include <array>
#include <cstdint>

namespace forsmith {

/// The `constants` of a SKINNY kernel. An update encrypts these blocks under the 48-byte state as the tweakey, and the
/// results are the next state. With 48 rounds, and zeros for the state's last third, the cipher is SKINNY-128-256.
struct SkinnyUpdate {
  static constexpr std::uint8_t most_rounds = 56;

  std::array<std::uint8_t, 48> blocks{};
  /// Even.
  std::uint8_t rounds = most_rounds;
};

}  // namespace forsmith
