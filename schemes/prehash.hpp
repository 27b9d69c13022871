#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schemes/message.hpp"
#include "support/bytes.hpp"

namespace forsmith {

struct PrehashFunction;

/// One of the 12 functions that HashSLH-DSA (FIPS 205, section 10.2.2) may apply to a message.
class Prehash {
 public:
  /// Takes `sha2-256`, `SHA256`, `sha3_384`, `SHA2-512/224`, `shake128` and the like. Throws InputError otherwise.
  static Prehash parse(std::string_view name);
  static std::vector<std::string> names();
  /// The function whose `oid()` this is, if any.
  static std::optional<Prehash> from_oid(ByteView oid);

  [[nodiscard]] std::string_view name() const;
  /// In DER, for `Framing::prehash_oid`.
  [[nodiscard]] Bytes oid() const;
  [[nodiscard]] std::size_t digest_bytes() const;
  /// A collision takes 2^this hashes, by the birthday bound, and one collision forges a signature.
  [[nodiscard]] unsigned collision_bits() const { return 4 * static_cast<unsigned>(digest_bytes()); }
  [[nodiscard]] Bytes digest(ByteView message) const;
  /// Calls `reader` once.
  [[nodiscard]] Bytes digest(const Message::Reader& reader) const;

  bool operator==(const Prehash&) const = default;

 private:
  explicit Prehash(const PrehashFunction& function) : function_(&function) {}

  const PrehashFunction* function_;
};

}  // namespace forsmith
