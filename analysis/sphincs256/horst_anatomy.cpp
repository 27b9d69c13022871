#include "analysis/sphincs256/horst_anatomy.hpp"

#include "schemes/sphincs256/hypertree.hpp"

namespace forsmith {
namespace {

class HorstAnatomy final : public Anatomy {
 public:
  HorstAnatomy(const sphincs256::Sphincs256& scheme, ByteView public_key)
      : Anatomy(few_time_shape(scheme), hypertree_of(scheme.set())),
        scheme_(&scheme),
        public_key_(to_bytes(public_key)),
        digest_(scheme.leaf_digest(public_key)) {}

  [[nodiscard]] Dissection dissect(const Message& message, const Framing& framing, ByteView signature) const override {
    const std::uint64_t instance = sphincs256::stated_instance(signature.data()) & low_mask(scheme_->set().h);
    const auto key = sphincs256::bottom_key(scheme_->set(), instance);
    Bytes leaves = digest_.digests(repeated(signature.first(sphincs256::node_bytes)), {&message});
    leaves.resize(few_time().leaves_bytes());
    return {scheme_->verify(public_key_, message, signature, framing), {key.tree, key.leaf}, std::move(leaves)};
  }

 private:
  static HypertreeShape hypertree_of(const sphincs256::Parameters& set) {
    return {sphincs256::node_bytes, set.d, set.subtree_height(), sphincs256::wots_chains, set.layer_bytes()};
  }

  const sphincs256::Sphincs256* scheme_;
  Bytes public_key_;
  sphincs256::LeafDigest digest_;
};

}  // namespace

std::unique_ptr<Anatomy> make_horst_anatomy(const sphincs256::Sphincs256& scheme, ByteView public_key) {
  return std::make_unique<HorstAnatomy>(scheme, public_key);
}

}  // namespace forsmith
