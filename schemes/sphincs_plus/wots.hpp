#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith::sphincs_plus {

/// How far along each chain the signature on an n-byte value lies: its digits, then its checksum's (Algorithm 7).
[[nodiscard]] std::vector<unsigned> wots_digits(const Parameters& parameters, const std::uint8_t* value);

/// Moves node i of one key's chains from step `from[i]` to step `to[i]`.
void advance_wots(const HashSuite& suite, const Position& key, std::span<const unsigned> from,
                  std::span<const unsigned> to, std::uint8_t* nodes);

/// FIPS 205, Algorithm 6, for many keys.
void wots_public_keys(const HashSuite& suite, ByteView sk_seed, std::span<const Position> keys, std::uint8_t* out);

/// FIPS 205, Algorithm 8. `out` may be `value`.
void wots_public_key_from_signature(const HashSuite& suite, const Position& key, const std::uint8_t* signature,
                                    const std::uint8_t* value, std::uint8_t* out);

/// Every node of some keys' chains. A signer computes them all for the public key anyway, so keeping them lets it
/// build every layer before it knows what each will sign.
class WotsChains {
 public:
  WotsChains(const HashSuite& suite, ByteView sk_seed, std::span<const Position> keys);

  [[nodiscard]] ByteView public_key(std::size_t key) const;
  /// FIPS 205, Algorithm 7.
  void sign(std::size_t key, const std::uint8_t* value, std::uint8_t* out) const;

 private:
  const Parameters* parameters_;
  std::size_t step_bytes_;
  Bytes nodes_;
  Bytes public_keys_;
};

}  // namespace forsmith::sphincs_plus
