#include "schemes/planted/planted.hpp"

#include <fmt/format.h>

#include <cmath>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/hashes/shake.hpp"
#include "schemes/planted/flawed_suite.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "support/errors.hpp"

namespace forsmith {
namespace sphincs_plus {
namespace {

/// Gives each run of the signing algorithm its own mishap, whatever the order in which threads ask.
class MishapSource {
 public:
  MishapSource(const Parameters& set, const Flaw& flaw, ByteView secret_key, ByteView seed)
      : set_(&set), flaw_(flaw), hash_(RowHash(shake256()).absorb(secret_key).absorb(seed)) {}

  [[nodiscard]] bool varies() const { return flaw_.kind == FlawKind::faults || flaw_.kind == FlawKind::fresh_fors; }

  [[nodiscard]] Mishap next(const Message& message) {
    if (!varies()) return {};
    Bytes run = hash_.digest({&message}, 8);
    append_big_endian(run, count_run(load_big_endian(run.data(), 8)), 8);
    const Bytes drawn = hash_.digest({ByteView(run)}, 16 + set_->n);
    Mishap mishap{.noise = to_bytes(ByteView(drawn).last(set_->n))};
    const double uniform = std::ldexp(static_cast<double>(load_big_endian(drawn.data(), 6)), -48);
    if (flaw_.kind == FlawKind::faults && uniform < flaw_.fault_rate) {
      mishap.faulty_leaf = {
          .leaf = static_cast<std::uint32_t>(load_big_endian(&drawn[8], 4) & low_mask(set_->subtree_height())),
          .layer = static_cast<std::uint32_t>(load_big_endian(&drawn[12], 4) % (set_->d - 1))};
    }
    return mishap;
  }

 private:
  /// A number that no earlier run on this message had.
  std::uint64_t count_run(std::uint64_t message_hash) {
    constexpr std::size_t most_remembered = 1U << 20U;
    const std::scoped_lock lock(mutex_);
    if (runs_.size() == most_remembered) {
      runs_.clear();
      first_number_ += std::uint64_t{1} << 32U;
    }
    return first_number_ + runs_[message_hash]++;
  }

  const Parameters* set_;
  Flaw flaw_;
  RowHash hash_;
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, std::uint64_t> runs_;
  std::uint64_t first_number_ = 0;
};

class PlantedSigner final : public Signer {
 public:
  PlantedSigner(const SphincsPlus& scheme, const Flaw& flaw, ByteView secret_key, ByteView seed)
      : scheme_(&scheme),
        flaw_(flaw),
        secret_key_(to_bytes(secret_key)),
        public_key_(to_bytes(secret_key.last(scheme.sizes().public_key))),
        key_(scheme.read_public_key(public_key_)),
        mishaps_(scheme.set(), flaw, secret_key, seed) {}

  [[nodiscard]] Bytes public_key() const override { return suffering({})->public_key(); }

  [[nodiscard]] Bytes sign(const Message& message, const SignOptions& given) const override {
    constexpr int most_attempts = 1000;
    SignOptions options = given;
    if (flaw_.kind == FlawKind::public_r || flaw_.kind == FlawKind::fixed_r) options = {given.framing};
    // Two runs can be compared only if they share their randomness.
    if (options.hedged && !options.randomness) {
      options.randomness = mishaps_.varies() ? mishaps_.next(message).noise : random_bytes(scheme_->set().n);
    }
    const auto run = [&] { return suffering(mishaps_.next(message))->sign(message, options); };
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
      Bytes signature = run();
      if (flaw_.defence == FaultDefence::verify && !scheme_->verify(public_key_, message, signature, options.framing)) {
        continue;
      }
      if (flaw_.defence != FaultDefence::sign_twice || signature == run()) return signature;
    }
    throw EnvironmentError(
        fmt::format("the signer with {} withheld {} faulty signatures in a row", flaw_.name(), most_attempts));
  }

  void prefixes(const NumberedMessages& messages, OutRows out) const override {
    // No mishap reaches R, and no fault reaches the few-time part.
    const Parameters& set = scheme_->set();
    if (flaw_.repeats() ||
        out.bytes <= (flaw_.kind == FlawKind::faults ? set.hypertree_offset() : set.randomizer_bytes())) {
      suffering({})->prefixes(messages, out);
    } else {
      Signer::prefixes(messages, out);
    }
  }

 private:
  /// The sound signing algorithm, over the flawed hash functions.
  [[nodiscard]] std::unique_ptr<Signer> suffering(Mishap mishap) const {
    return scheme_->signer_over(secret_key_,
                                {make_flawed_suite(*key_.suite, secret_key_, flaw_, std::move(mishap)), key_.root});
  }

  const SphincsPlus* scheme_;
  Flaw flaw_;
  Bytes secret_key_;
  Bytes public_key_;
  PublicKey key_;
  mutable MishapSource mishaps_;
};

class PlantedScheme final : public Scheme {
 public:
  PlantedScheme(std::unique_ptr<Scheme> sound, const Flaw& flaw, ByteView seed)
      : owned_(std::move(sound)),
        sound_(&dynamic_cast<const SphincsPlus&>(owned_->specification())),
        flaw_(flaw),
        seed_(to_bytes(seed)) {}

  [[nodiscard]] std::string name() const override { return sound_->name(); }
  [[nodiscard]] std::vector<Parameter> parameters() const override { return sound_->parameters(); }
  [[nodiscard]] Sizes sizes() const override { return sound_->sizes(); }
  [[nodiscard]] std::vector<Backend> backends() const override { return sound_->backends(); }
  [[nodiscard]] bool can_hedge() const override {
    return flaw_.kind != FlawKind::public_r && flaw_.kind != FlawKind::fixed_r;
  }
  [[nodiscard]] std::string warning() const override {
    return fmt::format("the signer has the flaw {} planted in it: use it with test keys only", flaw_.name());
  }
  [[nodiscard]] const Scheme& specification() const override { return *sound_; }

  /// The top layer's tree has index 0 and suffers no fault, so no flaw changes PK.root.
  [[nodiscard]] KeyPair generate(ByteView seed) const override { return sound_->generate(seed); }
  [[nodiscard]] std::unique_ptr<Signer> signer(ByteView secret_key) const override {
    require_size(secret_key, sizes().secret_key, "secret key", name());
    return std::make_unique<PlantedSigner>(*sound_, flaw_, secret_key, seed_);
  }
  [[nodiscard]] bool verify(ByteView public_key, const Message& message, ByteView signature,
                            const Framing& framing) const override {
    return sound_->verify(public_key, message, signature, framing);
  }

 private:
  std::unique_ptr<Scheme> owned_;
  const SphincsPlus* sound_;
  Flaw flaw_;
  Bytes seed_;
};

}  // namespace
}  // namespace sphincs_plus

void require_plantable(const Scheme& sound, const Flaw& flaw) {
  const auto* const scheme = dynamic_cast<const sphincs_plus::SphincsPlus*>(&sound.specification());
  if (scheme == nullptr) {
    throw InputError(fmt::format("flaws can be planted only in SLH-DSA and SPHINCS+, not in {}", sound.name()));
  }
  const sphincs_plus::Parameters& set = scheme->set();
  if (flaw.kind == FlawKind::faults && set.d < 2) {
    throw InputError(fmt::format("faults strike below the top layer, but {} has only one layer", sound.name()));
  }
  if (const unsigned bits = set.h - set.subtree_height();
      flaw.kind == FlawKind::truncated_tree && flaw.kept_bits >= bits) {
    throw InputError(
        fmt::format("{} would drop nothing: the tree index of {} has {} bits", flaw.name(), sound.name(), bits));
  }
}

std::unique_ptr<Scheme> plant_flaw(std::unique_ptr<Scheme> sound, const Flaw& flaw, ByteView seed) {
  require_plantable(*sound, flaw);
  return std::make_unique<sphincs_plus::PlantedScheme>(std::move(sound), flaw, seed);
}

}  // namespace forsmith
