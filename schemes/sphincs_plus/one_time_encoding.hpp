#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith::sphincs_plus {

/// For each chain of a WOTS+ key, the step whose node a signature reveals.
using Digits = std::vector<unsigned>;

/// How a WOTS+ key turns the n-byte value that it signs into digits. An encoding may add a *trailer*: bytes of its own
/// at the end of each layer of the signature. It holds no key and no parameters, so one object serves every set.
class OneTimeEncoding : public Interface {
 public:
  [[nodiscard]] virtual unsigned chains(const Parameters& set) const = 0;
  [[nodiscard]] virtual std::size_t trailer_bytes(const Parameters& /*set*/) const { return 0; }

  /// For the signer, who also writes the trailer.
  [[nodiscard]] virtual Digits encode(const HashSuite& suite, const Position& key, ByteView value,
                                      ByteSpan trailer) const = 0;
  /// For the verifier. Nothing if the trailer is not valid for the value.
  [[nodiscard]] virtual std::optional<Digits> decode(const HashSuite& suite, const Position& key, ByteView value,
                                                     ByteView trailer) const = 0;
};

/// The encoding of FIPS 205, Algorithm 7: the value's digits in base w, then their checksum's.
[[nodiscard]] const OneTimeEncoding& checksum_encoding();
/// The digits of that encoding, which depend on nothing but the value.
[[nodiscard]] Digits wots_digits(const Parameters& set, ByteView value);

}  // namespace forsmith::sphincs_plus
