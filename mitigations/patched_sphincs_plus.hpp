#pragma once

#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith::sphincs_plus {

/// The two patches of ePrint 2021/1298, section 3.1. The FORS key comes from the message, and the WOTS+ key that signs
/// it is chosen by the FORS public key (`pk-index`) or by the root of one more tree (`extra-tree`).
class PatchedSphincsPlus final : public SphincsPlus {
 public:
  using SphincsPlus::SphincsPlus;

  /// The position in every FORS address, since the FORS key no longer belongs to an instance.
  static constexpr Position fors_position{};

  [[nodiscard]] std::string warning() const override;
  [[nodiscard]] Anchor sign_fors(const PublicKey& key, ByteView sk_seed, const Message& framed,
                                 ByteSpan signature) const override;
  [[nodiscard]] Anchor open_fors(const PublicKey& key, const Message& framed, ByteView signature) const override;

  /// Writes, for each FORS public key or extra root, the bytes that `DigestLayout::read_instance` reads.
  void instance_fields(const PublicKey& key, Rows selectors, std::size_t count, std::uint8_t* out) const;

 private:
  [[nodiscard]] std::vector<std::uint32_t> leaves(const PublicKey& key, const Message& framed, ByteView r) const;
  [[nodiscard]] Anchor anchor(const PublicKey& key, ByteView roots) const;
};

}  // namespace forsmith::sphincs_plus
