#include <cstring>

#include "attack/cost/hash_counts.hpp"
#include "attack/few_time/key_kinds.hpp"

namespace forsmith {
namespace {

using sphincs_plus::SphincsPlus;

/// The low bits of a big-endian field, in one load. That may read up to 8 bytes past the field.
class IndexField {
 public:
  IndexField(std::size_t offset, unsigned bits)
      : offset_(offset), shift_((64 - 8 * bytes_for_bits(bits)) % 64), mask_(low_mask(bits)) {}

  [[nodiscard]] std::uint64_t read(const std::uint8_t* digest) const {
    std::uint64_t word = 0;
    std::memcpy(&word, digest + offset_, sizeof word);
    return __builtin_bswap64(word) >> shift_ & mask_;
  }

 private:
  std::size_t offset_;
  std::size_t shift_;
  std::uint64_t mask_;
};

class ForsKey final : public FewTimeKey {
 public:
  ForsKey(const SphincsPlus& scheme, sphincs_plus::PublicKey key)
      : FewTimeKey(shape_of(scheme, *key.suite)), scheme_(&scheme), key_(std::move(key)) {}

  void aim(Rows r, std::size_t count, ByteView message, Selections& out) const override {
    const Message framed = scheme_->frame(message);
    select(r, {&framed, {}, count}, out);
  }

  void observe_one(ByteView message, const Framing& framing, ByteView signature, Selections& out) const override {
    const Message framed = scheme_->frame(message, framing);
    select(repeated(signature.first(shape().r_bytes)), {&framed}, out);
    if (shape().is_patched) out.instances[0] = derived_instance(framed, signature);
  }

 private:
  static FewTimeShape shape_of(const SphincsPlus& scheme, const sphincs_plus::HashSuite& suite) {
    constexpr std::size_t compressed_address = 22;
    const sphincs_plus::Parameters& set = scheme.set();
    const auto cost =
        suite.message_cost({scheme.frame({}).size(), NumberedMessages::number_bytes}, scheme.layout().bytes());
    const auto try_hashes = static_cast<double>(cost.h_msg_calls);
    const double masks = set.variant == sphincs_plus::Variant::robust ? 2 : 1;
    const double node_cost =
        masks * static_cast<double>(cost.function.calls(0, compressed_address + set.n, set.n)) / try_hashes;
    const HashCounts hashes = count_hashes(set);

    FewTimeShape shape{{set.h, set.fors_trees(), set.a}};
    shape.is_patched = set.mitigation != sphincs_plus::Mitigation::none;
    shape.top_bit_first = scheme.layout().reads_top_bit_first();
    shape.r_bytes = shape.openings_offset = set.n;
    shape.prefix_bytes = shape.is_patched ? set.hypertree_offset() : set.n;
    shape.opening_bytes = set.fors_tree_bytes();
    shape.signature_bytes = set.signature_bytes();
    shape.try_hashes = try_hashes;
    shape.openings_cost = hashes.cached_sign * node_cost;
    shape.signature_cost = hashes.sign * node_cost;
    shape.prefix_cost =
        shape.is_patched ? shape.openings_cost : 1 + static_cast<double>(cost.prf_msg_calls) / try_hashes;
    return shape;
  }

  void observe(const NumberedMessages& messages, Rows prefixes, std::uint64_t /*last_watched*/,
               Selections& out) const override {
    messages.for_each_batch(scheme_->frame(messages.label), [&](std::size_t /*offset*/, const MessageBatch& batch) {
      select(prefixes.part(0, shape().r_bytes), batch, out);
    });
    if (!shape().is_patched) return;
    for (std::size_t i = 0; i < messages.count; ++i) {
      out.instances[i] = derived_instance(scheme_->frame(messages[i]), {prefixes[i], prefixes.bytes});
    }
  }

  [[nodiscard]] std::uint64_t derived_instance(const Message& framed, ByteView signature) const {
    const sphincs_plus::Position instance = scheme_->open_fors(key_, framed, signature).instance;
    return instance.tree << scheme_->set().subtree_height() | instance.leaf;
  }

  void select(Rows r, const MessageBatch& messages, Selections& out) const {
    const sphincs_plus::DigestLayout& layout = scheme_->layout();
    out.storage.resize(messages.count * layout.bytes() + sizeof(std::uint64_t));
    const OutRows digests = packed_out(out.storage.data(), layout.bytes());
    key_.suite->h_msg(r, key_.root, messages, digests);
    out.leaves = readable(digests);

    const unsigned leaf_bits = scheme_->set().subtree_height();
    const unsigned tree_bits = shape().h - leaf_bits;
    const IndexField tree(layout.leaves_bytes(), tree_bits);
    const IndexField leaf(layout.leaves_bytes() + bytes_for_bits(tree_bits), leaf_bits);
    const std::size_t count = messages.count;
    for (std::size_t i = 0; i < count; ++i)
      out.instances[i] = tree.read(digests[i]) << leaf_bits | leaf.read(digests[i]);
  }

  const SphincsPlus* scheme_;
  sphincs_plus::PublicKey key_;
};

}  // namespace

std::unique_ptr<FewTimeKey> make_fors_key(const SphincsPlus& scheme, ByteView public_key) {
  return std::make_unique<ForsKey>(scheme, scheme.read_public_key(public_key));
}

}  // namespace forsmith
