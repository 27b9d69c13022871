#pragma once

// The values that the other public headers pass around, and the errors that they throw.
//
//   Bytes, ByteView    An owned buffer and a borrowed one; `to_bytes`, `to_hex` and `from_hex` convert them.
//   InputError         The caller gave something unusable. The message names the value and the rule.
//   EnvironmentError   Redis, the oracle or the disk failed.
//   Interrupted        The caller asked to stop.

#include <utility>

#include "support/bytes.hpp"
#include "support/errors.hpp"

namespace forsmith {

/// Bytes with one role. Two roles do not convert to each other, so a call with its arguments swapped does not compile.
template <class Role>
class TypedBytes {
 public:
  explicit TypedBytes(Bytes bytes) : bytes_(std::move(bytes)) {}

  [[nodiscard]] const Bytes& bytes() const { return bytes_; }
  bool operator==(const TypedBytes&) const = default;

 private:
  Bytes bytes_;
};

using KeySeed = TypedBytes<struct KeySeedRole>;
using SecretKey = TypedBytes<struct SecretKeyRole>;
using PublicKey = TypedBytes<struct PublicKeyRole>;
using Signature = TypedBytes<struct SignatureRole>;

/// A number with one role.
template <class Role>
class TypedNumber {
 public:
  constexpr explicit TypedNumber(double value) : value_(value) {}

  [[nodiscard]] constexpr double value() const { return value_; }

 private:
  double value_;
};

/// How many signatures one key issues. It is a `double` because counts go past 2^64.
using SignatureCount = TypedNumber<struct SignatureCountRole>;
/// -log2 of the chance that one try forges.
using SecurityBits = TypedNumber<struct SecurityBitsRole>;

}  // namespace forsmith
