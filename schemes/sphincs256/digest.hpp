#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/sphincs256/parameters.hpp"
#include "schemes/sphincs_plus/digest.hpp"

namespace forsmith::sphincs256 {

/// Which HORST leaves R and a message name under one public key. The instance plays no part.
class LeafDigest {
 public:
  LeafDigest(const Parameters& set, const HashFunction& message_hash, ByteView public_key)
      : hash_(message_hash), public_key_(to_bytes(public_key)), k_(set.k), a_(set.a) {}

  /// The length of one digest.
  [[nodiscard]] std::size_t bytes() const { return block_bytes * divide_up(std::size_t{k_} * a_, 8 * block_bytes); }
  /// The packed digests of `r[i]` and message i.
  [[nodiscard]] Bytes digests(Rows r, const MessageBatch& messages) const;

  [[nodiscard]] std::uint32_t leaf(const std::uint8_t* digest, unsigned index) const {
    return sphincs_plus::bit_group(digest, a_, index, false);
  }
  /// All k, in the signature's order and with any repeats.
  [[nodiscard]] std::vector<std::uint32_t> leaves(ByteView r, const Message& message) const;

 private:
  static constexpr std::size_t block_bytes = 64;

  RowHash hash_;
  Bytes public_key_;
  unsigned k_;
  unsigned a_;
};

}  // namespace forsmith::sphincs256
