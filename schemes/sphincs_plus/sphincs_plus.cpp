#include "schemes/sphincs_plus/sphincs_plus.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "schemes/sphincs_plus/fors_c.hpp"
#include "schemes/sphincs_plus/hypertree.hpp"
#include "schemes/sphincs_plus/sieves.hpp"
#include "support/errors.hpp"

namespace forsmith::sphincs_plus {
namespace {

class SphincsPlusSigner final : public Signer {
 public:
  SphincsPlusSigner(const SphincsPlus& scheme, ByteView secret_key, PublicKey key)
      : scheme_(&scheme),
        n_(scheme.set().n),
        sk_seed_(to_bytes(secret_key.first(n_))),
        sk_prf_(to_bytes(secret_key.subspan(n_, n_))),
        pk_seed_(to_bytes(secret_key.subspan(2 * n_, n_))),
        key_(std::move(key)) {}

  [[nodiscard]] Bytes public_key() const override {
    check_root(hypertree_root(*key_.suite, sk_seed_));
    return concatenate({pk_seed_, key_.root});
  }

  [[nodiscard]] Bytes sign(const Message& message, const SignOptions& options) const override {
    const Bytes opt_rand = options.randomness.value_or(options.hedged ? random_bytes(n_) : pk_seed_);
    if (options.randomness) require_size(opt_rand, n_, "randomness", scheme_->name());
    return sign_layers(scheme_->frame(message, options.framing), opt_rand, scheme_->set().d);
  }

  void prefixes(const NumberedMessages& messages, OutRows out) const override {
    const Parameters& set = scheme_->set();
    if (out.bytes <= set.randomizer_bytes()) {
      const OutRows r = out.part(0, std::min(out.bytes, n_));
      messages.for_each_batch(scheme_->frame(messages.label), [&](std::size_t offset, const MessageBatch& batch) {
        key_.suite->prf_msg(sk_prf_, pk_seed_, batch, r.from(offset));
      });
      if (out.bytes > n_) add_counters(messages, out);
      return;
    }
    const std::size_t hypertree_bytes = out.bytes - std::min(out.bytes, set.hypertree_offset());
    const auto layers = static_cast<unsigned>(divide_up(hypertree_bytes, set.layer_bytes()));
    for (std::size_t i = 0; i < messages.count; ++i) {
      std::copy_n(sign_layers(scheme_->frame(messages[i]), pk_seed_, layers).data(), out.bytes, out[i]);
    }
  }

  [[nodiscard]] std::optional<SievePlan> sieve(ByteView head, InstanceFilter filter) const override {
    return query_sieve(key_, sk_prf_, pk_seed_, scheme_->frame(head).bytes(), filter);
  }

 private:
  /// Fills the rest of each row, which starts with R, from the FORS+C counter.
  void add_counters(const NumberedMessages& messages, OutRows out) const {
    Bytes randomizer(scheme_->set().randomizer_bytes());
    for (std::size_t i = 0; i < messages.count; ++i) {
      std::copy_n(out[i], n_, randomizer.data());
      write_fors_counter(key_, scheme_->frame(messages[i]), randomizer);
      std::copy_n(randomizer.data(), out.bytes, out[i]);
    }
  }

  /// FIPS 205, Algorithm 19, stopping after so many layers of the hypertree.
  [[nodiscard]] Bytes sign_layers(const Message& framed, ByteView opt_rand, unsigned layers) const {
    const Parameters& set = scheme_->set();
    Bytes signature(set.hypertree_offset() + layers * set.layer_bytes());
    key_.suite->prf_msg(sk_prf_, opt_rand, {&framed}, packed_out(signature.data(), n_));
    if (set.z > 0) write_fors_counter(key_, framed, signature);
    const Anchor anchor = scheme_->sign_fors(key_, sk_seed_, framed, signature);
    if (layers == 0) return signature;
    const Bytes root = hypertree_sign(*key_.suite, sk_seed_, anchor.instance, anchor.fors_key, layers,
                                      ByteSpan(signature).subspan(set.hypertree_offset()));
    if (layers == set.d) check_root(root);
    return signature;
  }

  void check_root(ByteView root) const {
    if (!same_bytes(root, key_.root)) {
      throw InputError(fmt::format("the secret key's root does not match its seeds: it is damaged, or not a key of {}",
                                   scheme_->name()));
    }
  }

  const SphincsPlus* scheme_;
  std::size_t n_;
  Bytes sk_seed_;
  Bytes sk_prf_;
  Bytes pk_seed_;
  PublicKey key_;
};

}  // namespace

std::vector<Scheme::Parameter> SphincsPlus::parameters() const {
  std::vector<Parameter> all = {{"n", set_.n}, {"h", set_.h}, {"d", set_.d},
                                {"k", set_.k}, {"a", set_.a}, {"w", set_.w}};
  if (set_.sum > 0) all.emplace_back("sum", set_.sum);
  if (set_.z > 0) all.emplace_back("z", set_.z);
  return all;
}

Sizes SphincsPlus::sizes() const {
  const std::size_t n = set_.n;
  return {.seed = 3 * n, .secret_key = 4 * n, .public_key = 2 * n, .signature = set_.signature_bytes()};
}

KeyPair SphincsPlus::generate(ByteView seed) const {
  require_size(seed, sizes().seed, "seed", name());
  const ByteView pk_seed = seed.last(set_.n);
  const Bytes root = hypertree_root(*make_suite(set_, pk_seed, backend_), seed.first(set_.n));
  return {concatenate({seed, root}), concatenate({pk_seed, root})};
}

std::unique_ptr<Signer> SphincsPlus::signer(ByteView secret_key) const {
  require_size(secret_key, sizes().secret_key, "secret key", name());
  return signer_over(secret_key, read_public_key(secret_key.last(sizes().public_key)));
}

std::unique_ptr<Signer> SphincsPlus::signer_over(ByteView secret_key, PublicKey key) const {
  return std::make_unique<SphincsPlusSigner>(*this, secret_key, std::move(key));
}

PublicKey SphincsPlus::read_public_key(ByteView public_key) const {
  require_size(public_key, sizes().public_key, "public key", name());
  return {make_suite(set_, public_key.first(set_.n), backend_), to_bytes(public_key.last(set_.n))};
}

Message SphincsPlus::frame(const Message& message, const Framing& framing) const {
  constexpr std::size_t longest_context = 255;
  if (set_.variant != Variant::slh_dsa) {
    require_no_framing(framing);
    return message;
  }
  if (framing.internal) return message;
  if (framing.context.size() > longest_context) {
    throw InputError(
        fmt::format("the context has {} bytes, but at most {} fit", framing.context.size(), longest_context));
  }
  const Bytes header = {static_cast<std::uint8_t>(framing.prehash_oid.empty() ? 0 : 1),
                        static_cast<std::uint8_t>(framing.context.size())};
  return message.prefixed(concatenate({header, framing.context, framing.prehash_oid}));
}

bool SphincsPlus::verify(ByteView public_key, const Message& message, ByteView signature,
                         const Framing& framing) const {
  const PublicKey key = read_public_key(public_key);
  const Message framed = frame(message, framing);
  if (signature.size() != set_.signature_bytes()) return false;
  const Anchor anchor = open_fors(key, framed, signature);
  return key.root == hypertree_root_from_signature(*key.suite, anchor.instance, anchor.fors_key,
                                                   signature.subspan(set_.hypertree_offset()));
}

Anchor SphincsPlus::sign_fors(const PublicKey& key, ByteView sk_seed, const Message& framed, ByteSpan signature) const {
  return set_.few_time_part().sign(key, sk_seed, framed, signature);
}

Anchor SphincsPlus::open_fors(const PublicKey& key, const Message& framed, ByteView signature) const {
  return set_.few_time_part().open(key, framed, signature);
}

std::unique_ptr<Scheme> make(const SchemeSpec& spec, Backend backend) {
  std::optional<Parameters> set = parse_parameters(spec);
  return set ? std::make_unique<SphincsPlus>(std::move(*set), backend) : nullptr;
}

}  // namespace forsmith::sphincs_plus
