#include "analysis/sphincs256/horst_key.hpp"

#include "analysis/cost/hash_counts.hpp"

namespace forsmith {
namespace {

using sphincs256::Sphincs256;

class HorstKey final : public FewTimeKey {
 public:
  HorstKey(const Sphincs256& scheme, ByteView public_key)
      : FewTimeKey(shape_of(scheme.set())), digest_(scheme.leaf_digest(public_key)) {}

  void aim(Rows r, std::size_t count, ByteView message, Selections& out) const override {
    const Message whole(message);
    out.storage = digest_.digests(r, {&whole, {}, count});
    out.leaves = packed(out.storage.data(), digest_.bytes());
  }

  void observe_one(ByteView message, const Framing& /*framing*/, ByteView signature, Selections& out) const override {
    aim(repeated(signature.first(shape().r_bytes)), 1, message, out);
    out.instances[0] = sphincs256::stated_instance(signature.data());
  }

 private:
  static FewTimeShape shape_of(const sphincs256::Parameters& set) {
    // A digest covers the whole public key. One BLAKE-512 block takes about as long as three node hashes.
    constexpr std::size_t blake512_block = 128;
    constexpr double nodes_per_block = 3;
    const HashCounts hashes = count_hashes(set);
    FewTimeShape shape{{set.h, set.k, set.a}};
    shape.is_horst = shape.has_one_tree = shape.states_instance = true;
    shape.r_bytes = sphincs256::node_bytes;
    shape.prefix_bytes = sphincs256::prefix_bytes;
    shape.openings_offset = set.openings_offset();
    shape.opening_bytes = set.opening_bytes();
    shape.signature_bytes = set.signature_bytes();
    shape.try_hashes = static_cast<double>(divide_up(shape.r_bytes + set.public_key_bytes() + 1, blake512_block));
    shape.prefix_cost = 1 / shape.try_hashes;
    shape.openings_cost = shape.signature_cost = hashes.sign / nodes_per_block / shape.try_hashes;
    return shape;
  }

  void observe(const MessageBatch& messages, Rows prefixes, std::uint64_t last_watched,
               Selections& out) const override {
    // The instance is stated, so only the watched signatures need their digest, which is slow.
    const std::size_t tail = messages.tails.bytes;
    Bytes gathered;
    for (std::size_t i = 0; i < messages.count; ++i) {
      out.instances[i] = sphincs256::stated_instance(prefixes[i]);
      if (out.instances[i] > last_watched) continue;
      append(gathered, {prefixes[i], shape().r_bytes});
      append(gathered, {messages.tails[i], tail});
    }
    if (gathered.empty()) return;
    const Rows rows = packed(gathered.data(), shape().r_bytes + tail);
    const Bytes digests = digest_.digests(
        rows.part(0, shape().r_bytes), {messages.head, rows.part(shape().r_bytes, tail), gathered.size() / rows.bytes});
    out.storage.resize(Selections::capacity * digest_.bytes());
    out.leaves = packed(out.storage.data(), digest_.bytes());
    for (std::size_t i = 0, next = 0; i < messages.count; ++i) {
      if (out.instances[i] > last_watched) continue;
      std::copy_n(&digests[next++ * digest_.bytes()], digest_.bytes(), &out.storage[i * digest_.bytes()]);
    }
  }

  sphincs256::LeafDigest digest_;
};

}  // namespace

std::unique_ptr<FewTimeKey> make_horst_key(const Sphincs256& scheme, ByteView public_key) {
  return std::make_unique<HorstKey>(scheme, public_key);
}

}  // namespace forsmith
