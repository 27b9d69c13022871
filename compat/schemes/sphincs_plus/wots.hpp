#pragma once

#include <algorithm>
#include "internal/schemes/sphincs_plus/wots.hpp"
#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith::sphincs_plus {

[[nodiscard]] inline Digits wots_digits(const Parameters& parameters, const std::uint8_t* value) {
  return wots_digits(parameters, ByteView(value, parameters.n));
}

inline void advance_wots(const HashSuite& suite, const Position& key, std::span<const unsigned> from,
                         std::span<const unsigned> to, std::uint8_t* nodes) {
  advance_wots(suite, key, from, to, ByteSpan(nodes, from.size() * suite.parameters().n));
}

inline void wots_public_keys(const HashSuite& suite, ByteView sk_seed, std::span<const Position> keys,
                             std::uint8_t* out) {
  wots_public_keys(suite, sk_seed, keys, ByteSpan(out, keys.size() * suite.parameters().n));
}

inline void wots_public_key_from_signature(const HashSuite& suite, const Position& key, const std::uint8_t* signature,
                                           const std::uint8_t* value, std::uint8_t* out) {
  const Parameters& set = suite.parameters();
  std::ranges::copy(wots_public_key_from_signature(suite, key, {signature, set.wots_bytes()}, wots_digits(set, value)),
                    out);
}

class WotsChains : public WotsKeys {
 public:
  WotsChains(const HashSuite& suite, ByteView sk_seed, std::span<const Position> keys)
      : WotsKeys(suite, sk_seed, keys), set_(&suite.parameters()) {}

  void sign(std::size_t key, const std::uint8_t* value, std::uint8_t* out) const {
    reveal(key, wots_digits(*set_, value), {out, set_->wots_bytes()});
  }

 private:
  const Parameters* set_;
};

}  // namespace forsmith::sphincs_plus
