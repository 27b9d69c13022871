#include "analysis/sphincs_plus/fors_key.hpp"

#include <cstring>
#include <numeric>

#include "analysis/cost/hash_counts.hpp"
#include "mitigations/mitigation.hpp"
#include "schemes/sphincs_plus/fors_c.hpp"
#include "schemes/sphincs_plus/sieves.hpp"

namespace forsmith {
namespace {

using sphincs_plus::SphincsPlus;

/// The low bits of a big-endian field, in one load. That reads the 8 bytes before the field's end, however short it is.
class IndexField {
 public:
  static constexpr std::size_t reach = sizeof(std::uint64_t);

  IndexField(std::size_t end, unsigned bits) : end_(end), mask_(low_mask(bits)) {}

  [[nodiscard]] std::uint64_t read(const std::uint8_t* digest) const {
    std::uint64_t word = 0;
    std::memcpy(&word, digest + end_ - reach, reach);
    return __builtin_bswap64(word) & mask_;
  }

 private:
  std::size_t end_;
  std::uint64_t mask_;
};

class ForsKey final : public FewTimeKey {
 public:
  ForsKey(const SphincsPlus& scheme, sphincs_plus::PublicKey key)
      : FewTimeKey(shape_of(scheme, *key.suite)),
        scheme_(&scheme),
        key_(std::move(key)),
        digest_bytes_(rounded_digest_bytes(scheme, *key_.suite)) {}

  void aim(Rows r, std::size_t count, ByteView message, Selections& out) const override {
    const Message target = framed(message);
    select(r, {&target, {}, count}, out);
  }

  void observe_one(ByteView message, const Framing& framing, ByteView signature, Selections& out) const override {
    const Message hashed = scheme_->frame(message, framing);
    select(repeated(signature.first(shape().randomizer_bytes())), {&hashed}, out);
    if (shape().keyed_by_message) out.instances[0] = derived_instance(hashed, signature);
  }

  [[nodiscard]] std::optional<SievePlan> sieve(ByteView randomizer, ByteView message,
                                               InstanceFilter filter) const override {
    return sphincs_plus::try_sieve(key_, randomizer, framed(message).bytes(), filter);
  }

 private:
  /// The output of H_msg: any zero field, then the digest.
  static std::size_t output_bytes(const SphincsPlus& scheme) {
    return sphincs_plus::zero_field_bytes(scheme.set().z) + scheme.layout().bytes();
  }

  /// Kernels store whole words far faster than parts of them, and this many bytes need no further call.
  static std::size_t rounded_digest_bytes(const SphincsPlus& scheme, const sphincs_plus::HashSuite& suite) {
    const std::size_t bytes = output_bytes(scheme);
    const std::size_t word = std::gcd(suite.message_cost({}, bytes).function.digest_bytes, 16U);
    return divide_up(bytes, word) * word;
  }

  static FewTimeShape shape_of(const SphincsPlus& scheme, const sphincs_plus::HashSuite& suite) {
    constexpr std::size_t compressed_address = 22;
    const sphincs_plus::Parameters& set = scheme.set();
    const std::size_t counter_bytes = set.randomizer_bytes() - set.n;
    const sphincs_plus::MessageShape query{scheme.frame({}).size(), NumberedMessages::number_bytes + counter_bytes};
    const auto cost = suite.message_cost(query, output_bytes(scheme));
    const auto try_hashes = static_cast<double>(cost.h_msg_calls);
    const double masks = set.variant == sphincs_plus::Variant::robust ? 2 : 1;
    const double node_cost =
        masks * static_cast<double>(cost.function.calls(0, compressed_address + set.n, set.n)) / try_hashes;
    const HashCounts hashes = count_hashes(set);
    // The signer's search for a FORS+C counter needs only the zero field of each output.
    const double counters = set.z > 0 ? std::exp2(set.z) : 0;
    const double search_cost =
        set.z > 0 ? counters * static_cast<double>(suite.message_cost(query, 1).h_msg_calls) / try_hashes : 0;

    FewTimeShape shape{{set.h, set.fors_trees(), set.a, set.z}};
    shape.is_patched = shape.keyed_by_message = set.mitigation != sphincs_plus::Mitigation::none;
    shape.top_bit_first = scheme.layout().reads_top_bit_first();
    shape.r_bytes = set.n;
    shape.openings_offset = set.randomizer_bytes();
    shape.prefix_bytes = shape.keyed_by_message ? set.hypertree_offset() : set.randomizer_bytes();
    shape.opening_bytes = set.fors_tree_bytes();
    shape.signature_bytes = set.signature_bytes();
    shape.try_hashes = try_hashes;
    shape.openings_cost = (hashes.cached_sign - counters) * node_cost + search_cost;
    shape.signature_cost = (hashes.sign - counters) * node_cost + search_cost;
    shape.prefix_cost = shape.keyed_by_message ? shape.openings_cost
                                               : 1 + static_cast<double>(cost.prf_msg_calls) / try_hashes + search_cost;
    return shape;
  }

  [[nodiscard]] Message framed(ByteView message) const override { return scheme_->frame(message); }

  void observe(const MessageBatch& messages, Rows prefixes, std::uint64_t /*last_watched*/,
               Selections& out) const override {
    select(prefixes.part(0, shape().randomizer_bytes()), messages, out);
    if (!shape().keyed_by_message) return;
    for (std::size_t i = 0; i < messages.count; ++i)
      out.instances[i] = derived_instance(messages[i], {prefixes[i], prefixes.bytes});
  }

  [[nodiscard]] std::uint64_t derived_instance(const Message& hashed, ByteView signature) const {
    const sphincs_plus::Position instance = scheme_->open_fors(key_, hashed, signature).instance;
    return instance.tree << scheme_->set().subtree_height() | instance.leaf;
  }

  /// H_msg under FORS+C, where each randomizer's counter follows its message. Marks the rejected rows.
  void hash_with_counters(Rows randomizers, const MessageBatch& messages, OutRows outputs, Selections& out) const {
    const Rows counters = randomizers.part(shape().r_bytes, sphincs_plus::counter_bytes);
    Bytes storage(messages.count * (messages.tails.bytes + counters.bytes));
    const OutRows tails = packed_out(storage.data(), messages.tails.bytes + counters.bytes);
    if (messages.tails.bytes > 0) copy_rows(messages.tails, tails, messages.count);
    copy_rows(counters, tails.part(messages.tails.bytes, counters.bytes), messages.count);
    key_.suite->h_msg(randomizers.part(0, shape().r_bytes), key_.root, {messages.head, readable(tails), messages.count},
                      outputs);
    for (std::size_t i = 0; i < messages.count; ++i) {
      out.rejected[i] = !sphincs_plus::has_zero_bits(outputs[i], shape().z) ||
                        load_big_endian(counters[i], sphincs_plus::counter_bytes) == 0;
    }
  }

  void select(Rows r, const MessageBatch& messages, Selections& out) const {
    const sphincs_plus::DigestLayout& layout = scheme_->layout();
    out.storage.resize(IndexField::reach + messages.count * digest_bytes_);
    const OutRows outputs = packed_out(out.storage.data() + IndexField::reach, digest_bytes_);
    if (shape().z > 0) {
      hash_with_counters(r, messages, outputs, out);
    } else {
      key_.suite->h_msg(r, key_.root, messages, outputs);
    }
    const OutRows digests = outputs.part(sphincs_plus::zero_field_bytes(shape().z), layout.bytes());
    out.leaves = readable(digests);

    const unsigned leaf_bits = scheme_->set().subtree_height();
    const unsigned tree_bits = shape().h - leaf_bits;
    const IndexField tree(layout.leaves_bytes() + bytes_for_bits(tree_bits), tree_bits);
    const IndexField leaf(layout.bytes(), leaf_bits);
    const std::size_t count = messages.count;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i)
      out.instances[i] = tree.read(digests[i]) << leaf_bits | leaf.read(digests[i]);
  }

  const SphincsPlus* scheme_;
  sphincs_plus::PublicKey key_;
  std::size_t digest_bytes_;
};

}  // namespace

std::unique_ptr<FewTimeKey> make_fors_key(const SphincsPlus& scheme, ByteView public_key) {
  return std::make_unique<ForsKey>(scheme, scheme.read_public_key(public_key));
}

}  // namespace forsmith
