#pragma once

#include "mitigations/mitigation.hpp"
#include "schemes/sphincs_plus/few_time_part.hpp"

namespace forsmith::sphincs_plus {

/// The two patches of ePrint 2021/1298, section 3.1. The FORS key comes from the message. The digest no longer chooses
/// the WOTS+ key that signs it; a *selector* does.
class Patch final : public FewTimePart {
 public:
  /// The FORS public key (`pk-index`), or the root of one more tree (`extra-tree`).
  enum class Selector : std::uint8_t { public_key, extra_root };

  /// The position in every FORS address, since the FORS key no longer belongs to an instance.
  static constexpr Position fors_position{};

  explicit Patch(Selector selector) : selector_(selector) {}

  [[nodiscard]] unsigned trees(const Parameters& set) const override;
  [[nodiscard]] std::string warning() const override;
  [[nodiscard]] bool takes_counter() const override { return true; }
  [[nodiscard]] Anchor sign(const PublicKey& key, ByteView sk_seed, const Message& framed,
                            ByteSpan signature) const override;
  [[nodiscard]] Anchor open(const PublicKey& key, const Message& framed, ByteView signature) const override;

  /// Writes, for each selector, the bytes that `DigestLayout::read_instance` reads.
  static void instance_fields(const PublicKey& key, Rows selectors, std::size_t count, ByteSpan out);

 private:
  [[nodiscard]] Anchor anchor(const PublicKey& key, ByteView roots) const;

  Selector selector_;
};

}  // namespace forsmith::sphincs_plus
