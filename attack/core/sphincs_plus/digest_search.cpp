#include "attack/core/sphincs_plus/digest_search.hpp"

namespace forsmith {

DigestSearch::DigestSearch(const sphincs_plus::SphincsPlus& scheme, const sphincs_plus::PublicKey& key,
                           ByteView message, ByteView first_r)
    : key_(&key), framed_(scheme.frame(message)), values_(first_r), digest_bytes_(scheme.layout().bytes()) {
  if (scheme.set().z > 0) append_big_endian(counter_, 1, sphincs_plus::counter_bytes);
}

Bytes DigestSearch::randomizer(std::uint64_t number) { return concatenate({values_[number], counter_}); }

Bytes DigestSearch::digest(std::uint64_t number) {
  Bytes digest = key_->digest(randomizer(number), framed_, digest_bytes_);
  if (digest.empty()) throw_damaged_record();
  return digest;
}

Rows DigestSearch::hash(Rows r, std::size_t count) {
  // Kernels store whole words faster than parts of them.
  const std::size_t bytes = 8 * divide_up(sphincs_plus::zero_field_bytes(key_->set().z) + digest_bytes_, 8);
  outputs_.resize(count * bytes);
  const OutRows outputs = packed_out(outputs_.data(), bytes);
  key_->suite->h_msg(r, key_->root, {&framed_, repeated(counter_), count}, outputs);
  return readable(outputs);
}

}  // namespace forsmith
