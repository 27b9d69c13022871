#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "schemes/sphincs_plus/one_time_encoding.hpp"

namespace forsmith::sphincs_plus {

/// Moves node i of one key's chains from step `from[i]` to step `to[i]`.
void advance_wots(const HashSuite& suite, const Position& key, std::span<const unsigned> from,
                  std::span<const unsigned> to, ByteSpan nodes);

/// FIPS 205, Algorithm 6, for many keys.
void wots_public_keys(const HashSuite& suite, ByteView sk_seed, std::span<const Position> keys, ByteSpan out);

/// FIPS 205, Algorithm 8: the public key that the revealed chain nodes lead to.
[[nodiscard]] Bytes wots_public_key_from_signature(const HashSuite& suite, const Position& key, ByteView nodes,
                                                   const Digits& digits);

/// Every node of some keys' chains. A signer computes them all for the public key anyway, so keeping them lets it
/// build every layer before it knows what each will sign.
class WotsKeys {
 public:
  WotsKeys(const HashSuite& suite, ByteView sk_seed, std::span<const Position> keys);

  [[nodiscard]] ByteView public_key(std::size_t key) const;
  /// FIPS 205, Algorithm 7: writes the nodes of one key that the digits name.
  void reveal(std::size_t key, const Digits& digits, ByteSpan out) const;

 private:
  const Parameters* parameters_;
  std::size_t step_bytes_;
  Bytes nodes_;
  Bytes public_keys_;
};

}  // namespace forsmith::sphincs_plus
