#include "schemes/picnic/picnic.hpp"

#include <fmt/format.h>

#include <cmath>

#include "schemes/picnic/binding.hpp"
#include "schemes/picnic/views.hpp"
#include "support/errors.hpp"

namespace forsmith::picnic {
namespace {

Bytes encode_public_key(const Parameters& set, const PublicKey& key) {
  return concatenate({{&set.key_id, 1}, key.ciphertext, key.plaintext});
}

class PicnicSigner final : public Signer {
 public:
  PicnicSigner(const Picnic& scheme, ByteView secret, PublicKey key)
      : scheme_(&scheme),
        key_(std::move(key)),
        witness_(scheme.system().circuit(), scheme.system().circuit().run(secret, key_.plaintext)) {
    if (witness_.output != key_.ciphertext) {
      throw InputError(fmt::format(
          "the secret key does not encrypt its plaintext to its ciphertext: it is damaged, or not a key of {}",
          scheme.name()));
    }
  }

  [[nodiscard]] Bytes public_key() const override { return encode_public_key(scheme_->set(), key_); }

  [[nodiscard]] Bytes sign(const Message& message, const SignOptions& options) const override {
    scheme_->require_no_framing(options.framing);
    const ProofSystem& system = scheme_->system();
    const Views views(system, key_, witness_, message);
    const std::unique_ptr<Binding> binding = make_binding(system);
    const Challenges challenges = system.challenges(binding->commit(views, witness_.key), key_, views.salt(), message);
    return encode_proof(system.set(), binding->open(views, challenges));
  }

 private:
  const Picnic* scheme_;
  PublicKey key_;
  Witness witness_;
};

}  // namespace

std::vector<Scheme::Parameter> Picnic::parameters() const {
  std::vector<Parameter> listed = {
      {"t", set().repetitions},
      {"key_bits", set().cipher->block_bits},
      {"and_gates", set().cipher->and_gates},
      {"mean_signature_bytes", static_cast<std::uint64_t>(std::llround(set().mean_signature_bytes()))}};
  if (set().wots) listed.emplace_back("n", set().wots->node_bytes);
  return listed;
}

Sizes Picnic::sizes() const {
  const std::size_t block = set().block_bytes();
  return {.seed = 2 * block,
          .secret_key = 1 + 3 * block,
          .public_key = 1 + 2 * block,
          .signature = set().longest_signature_bytes()};
}

std::string Picnic::warning() const {
  const auto for_study = [&](std::string_view why) { return fmt::format("{} is for study only: {}", name(), why); };
  if (set().wots) return for_study("anyone can forge it from the public key alone");
  if (set().cipher->sbox == Sbox::skinny_figure2) return for_study("the public key gives a secret key away");
  if (set().cipher->sbox != Sbox::lowmc) return for_study("its cipher has few rounds and an S-box that loses bits");
  const double cheating_bits = set().repetitions * std::log2(1.5);
  if (cheating_bits < static_cast<double>(8 * set().seed_bytes)) {
    return for_study(fmt::format("with so few repetitions, a forgery takes 2^{:.1f} tries", cheating_bits));
  }
  return {};
}

KeyPair Picnic::generate(ByteView seed) const {
  require_size(seed, sizes().seed, "seed", name_);
  Bytes secret = to_bytes(seed.first(set().block_bytes()));
  Bytes plaintext = to_bytes(seed.last(set().block_bytes()));
  clear_padding(secret, set().cipher->block_bits);
  clear_padding(plaintext, set().cipher->block_bits);
  const PublicKey key{.ciphertext = system_.circuit().encrypt(secret, plaintext), .plaintext = plaintext};
  return {.secret_key = concatenate({{&set().key_id, 1}, secret, key.ciphertext, key.plaintext}),
          .public_key = encode_public_key(set(), key)};
}

std::vector<Bytes> Picnic::read_blocks(ByteView key, std::size_t size, std::string_view what) const {
  require_size(key, size, what, name());
  if (key[0] != set().key_id) {
    throw InputError(
        fmt::format("the {} starts with the id {}, but keys of {} start with {}", what, key[0], name(), set().key_id));
  }
  std::vector<Bytes> blocks;
  for (std::size_t offset = 1; offset < size; offset += set().block_bytes()) {
    blocks.push_back(to_bytes(key.subspan(offset, set().block_bytes())));
    if (!has_zero_padding(blocks.back(), set().cipher->block_bits)) {
      throw InputError(fmt::format("the {} is damaged: a block of {} has {} bits, and the rest must be zero", what,
                                   name(), set().cipher->block_bits));
    }
  }
  return blocks;
}

std::unique_ptr<Signer> Picnic::signer(ByteView secret_key) const {
  const std::vector<Bytes> blocks = read_blocks(secret_key, sizes().secret_key, "secret key");
  return std::make_unique<PicnicSigner>(*this, blocks[0], PublicKey{.ciphertext = blocks[1], .plaintext = blocks[2]});
}

PublicKey Picnic::read_public_key(ByteView public_key) const {
  const std::vector<Bytes> blocks = read_blocks(public_key, sizes().public_key, "public key");
  return {.ciphertext = blocks[0], .plaintext = blocks[1]};
}

bool Picnic::verify(ByteView public_key, const Message& message, ByteView signature, const Framing& framing) const {
  const PublicKey key = read_public_key(public_key);
  require_no_framing(framing);
  const std::optional<Proof> proof = decode_proof(set(), signature);
  if (!proof) return false;
  const Views views(system_, key, *proof);
  const RowHash committed = make_binding(system_)->recommit(views, *proof);
  return system_.challenges(committed, key, proof->salt, message) == proof->challenges;
}

std::unique_ptr<Scheme> make(const SchemeSpec& spec, Backend backend) {
  std::optional<Parameters> set = parse_parameters(spec);
  return set ? std::make_unique<Picnic>(std::move(*set), backend) : nullptr;
}

}  // namespace forsmith::picnic
