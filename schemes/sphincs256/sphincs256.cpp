#include "schemes/sphincs256/sphincs256.hpp"

#include <algorithm>

#include "schemes/sphincs256/horst.hpp"
#include "schemes/sphincs256/hypertree.hpp"

namespace forsmith::sphincs256 {
namespace {

/// The secret key is SK1, the masks and SK2.
class Sphincs256Signer final : public Signer {
 public:
  Sphincs256Signer(const Sphincs256& scheme, const Primitives& primitives, ByteView secret_key)
      : scheme_(&scheme),
        key_(to_bytes(secret_key)),
        masks_(ByteView(key_).subspan(node_bytes, scheme.set().masks_bytes())),
        suite_(scheme.set(), primitives, masks_),
        secrets_(scheme.set(), primitives, ByteView(key_).first(node_bytes)),
        randomiser_(primitives.message_hash) {
    randomiser_.absorb(secret_key.last(node_bytes));
  }

  [[nodiscard]] Bytes public_key() const override { return concatenate({masks_, hypertree_root(suite_, secrets_)}); }

  [[nodiscard]] Bytes sign(const Message& message, const SignOptions& options) const override {
    scheme_->require_no_framing(options.framing);
    const Parameters& set = scheme_->set();
    Bytes signature(set.signature_bytes());
    write_prefixes({&message}, packed_out(signature.data(), prefix_bytes));
    const std::uint64_t instance = stated_instance(signature.data());
    std::uint8_t* const layers = &signature[set.hypertree_offset()];

    // The digest covers the public root, which the secret key lacks. Building the hypertree first supplies it.
    const Bytes roots = write_hypertree_paths(suite_, secrets_, instance, layers);
    const LeafDigest digest = scheme_->leaf_digest(concatenate({masks_, ByteView(roots).last(node_bytes)}));
    const std::vector<std::uint32_t> leaves = digest.leaves(ByteView(signature).first(node_bytes), message);
    const Bytes horst_key = horst_sign(suite_, secrets_, instance, leaves, &signature[prefix_bytes]);
    write_hypertree_signatures(suite_, secrets_, instance, concatenate({horst_key, roots}), layers);
    return signature;
  }

  void prefixes(const NumberedMessages& messages, OutRows out) const override {
    if (out.bytes > prefix_bytes) {
      Signer::prefixes(messages, out);
      return;
    }
    messages.for_each_batch(messages.label, [&](std::size_t offset, const MessageBatch& batch) {
      write_prefixes(batch, out.from(offset));
    });
  }

 private:
  /// The hash of SK2 and a message holds the instance, eight unused bytes and R.
  void write_prefixes(const MessageBatch& messages, OutRows out) const {
    constexpr std::size_t r_offset = 16;
    constexpr std::size_t row_bytes = r_offset + prefix_bytes;
    Bytes storage(messages.count * row_bytes);
    const OutRows rows = packed_out(storage.data(), row_bytes);
    randomiser_.hash({messages.head, messages.tails}, rows.part(0, r_offset + node_bytes), messages.count);
    const std::uint64_t instance_mask = low_mask(scheme_->set().h);
    for (std::size_t i = 0; i < messages.count; ++i) {
      const std::uint64_t instance = load_little_endian(rows[i], instance_bytes) & instance_mask;
      store_little_endian(instance, rows[i] + r_offset + node_bytes, instance_bytes);
    }
    copy_rows(readable(rows.part(r_offset, out.bytes)), out, messages.count);
  }

  const Sphincs256* scheme_;
  Bytes key_;
  ByteView masks_;
  Suite suite_;
  Secrets secrets_;
  RowHash randomiser_;
};

}  // namespace

std::vector<Scheme::Parameter> Sphincs256::parameters() const {
  return {{"h", set_.h}, {"d", set_.d}, {"k", set_.k}, {"a", set_.a}};
}

Sizes Sphincs256::sizes() const {
  return {.seed = set_.secret_key_bytes(),
          .secret_key = set_.secret_key_bytes(),
          .public_key = set_.public_key_bytes(),
          .signature = set_.signature_bytes()};
}

KeyPair Sphincs256::generate(ByteView seed) const {
  require_size(seed, set_.secret_key_bytes(), "seed", name());
  return {to_bytes(seed), signer(seed)->public_key()};
}

std::unique_ptr<Signer> Sphincs256::signer(ByteView secret_key) const {
  require_size(secret_key, set_.secret_key_bytes(), "secret key", name());
  return std::make_unique<Sphincs256Signer>(*this, primitives_, secret_key);
}

LeafDigest Sphincs256::leaf_digest(ByteView public_key) const {
  require_size(public_key, set_.public_key_bytes(), "public key", name());
  return {set_, primitives_.message_hash, public_key};
}

bool Sphincs256::verify(ByteView public_key, const Message& message, ByteView signature, const Framing& framing) const {
  const LeafDigest digest = leaf_digest(public_key);
  require_no_framing(framing);
  if (signature.size() != set_.signature_bytes()) return false;
  // The designers' verifier ignores the spare bits, and so accepts 16 encodings of each signature.
  const std::uint64_t instance = stated_instance(signature.data());
  if (instance > low_mask(set_.h)) return false;

  const Suite suite(set_, primitives_, public_key.first(set_.masks_bytes()));
  std::optional<Bytes> node =
      horst_root(suite, digest.leaves(signature.first(node_bytes), message), &signature[prefix_bytes]);
  if (!node) return false;
  climb_hypertree(suite, instance, &signature[set_.hypertree_offset()], node->data());
  return same_bytes(*node, public_key.last(node_bytes));
}

std::unique_ptr<Scheme> make(const SchemeSpec& spec, Backend backend) {
  const std::optional<Parameters> set = parse_parameters(spec);
  return set ? std::make_unique<Sphincs256>(*set, backend) : nullptr;
}

}  // namespace forsmith::sphincs256
