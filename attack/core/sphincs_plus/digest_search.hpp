#pragma once

#include <cstdint>
#include <optional>

#include "attack/core/search_attack.hpp"
#include "schemes/sphincs_plus/fors_c.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith {

/// Tries numbered values of R on one message, for a digest that suits the forger. One object serves one thread.
class DigestSearch {
 public:
  /// `first_r` is n bytes. The key and the message must outlive the search.
  DigestSearch(const sphincs_plus::SphincsPlus& scheme, const sphincs_plus::PublicKey& key, ByteView message,
               ByteView first_r);

  /// The first try whose digest the verifier accepts and for which `suits(digest)` is true. `digest` points to the
  /// bytes that `DigestLayout` reads.
  template <class Suits>
  [[nodiscard]] std::optional<std::uint64_t> first(Range tries, const Suits& suits) {
    const unsigned z = key_->set().z;
    const std::size_t skipped = sphincs_plus::zero_field_bytes(z);
    return values_.first_success(tries,
                                 [&](std::uint64_t start, Rows r, std::size_t count) -> std::optional<std::uint64_t> {
                                   const Rows outputs = hash(r, count);
                                   for (std::size_t i = 0; i < count; ++i) {
                                     if (sphincs_plus::has_zero_bits(outputs[i], z) && suits(outputs[i] + skipped))
                                       return start + i;
                                   }
                                   return std::nullopt;
                                 });
  }

  /// What a signature that comes of this try starts with: R, and under FORS+C a counter.
  [[nodiscard]] Bytes randomizer(std::uint64_t number);
  /// The digest of a try that `first` returned.
  [[nodiscard]] Bytes digest(std::uint64_t number);

 private:
  /// The outputs of H_msg. They are valid until the next call.
  [[nodiscard]] Rows hash(Rows r, std::size_t count);

  const sphincs_plus::PublicKey* key_;
  Message framed_;
  TryValues values_;
  /// Under FORS+C any counter but 0 will do, since the tries vary R.
  Bytes counter_;
  std::size_t digest_bytes_;
  Bytes outputs_;
};

}  // namespace forsmith
