#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/capture/signed_item.hpp"
#include "analysis/capture/signer_identity.hpp"

namespace forsmith {

/// One of the interfaces of FIPS 205. The default is the pure one.
struct SigningMode {
  std::optional<Prehash> prehash{};
  bool internal = false;
};

struct ItemVerdict {
  /// The signature in the mode in which it verified, or else in the first mode that was tried.
  IssuedSignature issued{};
  /// Empty if the item is valid.
  std::string fault{};
  /// Who the item itself says signed it. It is `this_key` if the signature verifies.
  Attribution signer = Attribution::unknown;
  /// The signature itself does not verify.
  bool is_mismatch = false;
  /// It could not be checked, because what it signs is missing or unreadable.
  bool is_unchecked = false;
  std::vector<std::string> warnings{};
  /// The signature verifies, but covers only this digest of the content, which is no `Prehash`.
  std::string foreign_digest{};
};

/// Checks items against one key, on any thread. The scheme, the key and the settings must outlive it.
class ItemChecker {
 public:
  /// Throws InputError if the key, the context or the mode does not suit the scheme.
  ItemChecker(const Scheme& scheme, ByteView public_key, const IssuedFiles& settings, ReadingProgress reading);

  /// Opens the item's `content_file`, and leaves the content in the item.
  [[nodiscard]] ItemVerdict check(const Origin& origin, SignedItem& item) const;

 private:
  [[nodiscard]] std::vector<SigningMode> modes_of(const SignedItem& item) const;
  /// Tries each mode on what the item's signer signed.
  bool verifies(const SignedItem& item, IssuedSignature& issued) const;
  void judge_failure(const SignedItem& item, ItemVerdict& verdict) const;

  const Scheme& scheme_;
  ByteView public_key_;
  const IssuedFiles& settings_;
  ReadingProgress reading_;
  std::string set_name_;
  KeyNames names_;
};

/// Sets the message, framing and pre-hash of `issued` to those of the item in this mode.
void frame_item(const SignedItem& item, const SigningMode& mode, ByteView context, IssuedSignature& issued);

}  // namespace forsmith
