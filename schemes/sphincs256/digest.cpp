#include "schemes/sphincs256/digest.hpp"

namespace forsmith::sphincs256 {

Bytes LeafDigest::digests(Rows r, const MessageBatch& messages) const {
  Bytes out(messages.count * bytes());
  const OutRows rows = packed_out(out.data(), bytes());
  hash_.hash({r, public_key_, messages.head, messages.tails}, rows.part(0, block_bytes), messages.count);
  // Where k·a exceeds one output of the hash, each further block is the hash of the one before.
  for (std::size_t offset = block_bytes; offset < rows.bytes; offset += block_bytes) {
    hash_.hash({readable(rows.part(offset - block_bytes, block_bytes))}, rows.part(offset, block_bytes),
               messages.count);
  }
  return out;
}

std::vector<std::uint32_t> LeafDigest::leaves(ByteView r, const Message& message) const {
  const Bytes digest = digests(repeated(r), {&message});
  std::vector<std::uint32_t> all(k_);
  for (unsigned index = 0; index < k_; ++index) all[index] = leaf(digest.data(), index);
  return all;
}

}  // namespace forsmith::sphincs256
