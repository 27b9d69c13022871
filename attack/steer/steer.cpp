#include "attack/steer/steer.hpp"

#include <memory>
#include <mutex>
#include <utility>

#include "attack/core/sphincs_plus/flaw_attack.hpp"
#include "attack/grind/grind.hpp"
#include "schemes/sphincs_plus/fors_c.hpp"

namespace forsmith {
namespace {

/// Gives the randomizers of a signer whose R is always the same, and nothing else of its signatures.
class FixedRStandIn final : public Signer {
 public:
  FixedRStandIn(const sphincs_plus::SphincsPlus& scheme, ByteView public_key, ByteView signature)
      : scheme_(&scheme),
        public_key_(to_bytes(public_key)),
        key_(scheme.read_public_key(public_key)),
        r_(to_bytes(signature.first(scheme.set().n))) {}

  [[nodiscard]] Bytes public_key() const override { return public_key_; }
  [[nodiscard]] Bytes sign(const Message& message, const SignOptions& options) const override {
    Bytes randomizer = r_;
    randomizer.resize(key_.set().randomizer_bytes());
    if (key_.set().z > 0) write_fors_counter(key_, scheme_->frame(message, options.framing), randomizer);
    return randomizer;
  }
  void prefixes(const NumberedMessages& messages, OutRows out) const override {
    if (key_.set().z > 0) {
      Signer::prefixes(messages, out);
    } else {
      copy_rows(repeated(r_), out, messages.count);
    }
  }

 private:
  const sphincs_plus::SphincsPlus* scheme_;
  Bytes public_key_;
  sphincs_plus::PublicKey key_;
  Bytes r_;
};

class Steer final : public Grind {
 public:
  explicit Steer(AttackContext given)
      : Grind(without_kept_signatures(std::move(given)), false),
        scheme_(with_standard_fors(*context().scheme)),
        flaw_(assumed_flaw(*scheme_, FlawKind::public_r, context().flaw)) {}

  [[nodiscard]] std::optional<ForgeryRecipe> recipe(std::size_t target, ByteView forgery) const override {
    ForgeryRecipe made = Grind::recipe(target, forgery).value();
    made.method =
        "The signer's randomizers can be predicted, so the forger worked out offline which leaves it would open for "
        "each numbered message. It tried randomizers until the target's digest selected only such leaves, and then had "
        "just those messages signed. The queries below are numbered in that offline list.";
    return made;
  }

 private:
  /// `Grind` keeps a hedged signer's signatures in its records, but an offline query gives none to keep.
  static AttackContext without_kept_signatures(AttackContext given) {
    given.hedged = false;
    return given;
  }

  [[nodiscard]] bool queries_are_offline() const override { return true; }
  void ask(OracleLink& oracle, Range numbers, std::size_t bytes, const OracleLink::Sink& sink) override {
    oracle.ask_offline(numbers, bytes, stand_in(oracle), sink);
  }

  /// A signer whose randomizers are the real one's.
  const Signer& stand_in(OracleLink& oracle) {
    const std::scoped_lock lock(mutex_);
    if (stand_in_) return *stand_in_;
    const Bytes& public_key = context().public_key;
    if (flaw_.kind == FlawKind::fixed_r) {
      stand_in_ = std::make_unique<FixedRStandIn>(*scheme_, public_key, oracle.fetch(0, scheme_->set().n));
    } else {
      // R does not depend on SK.seed, so zeros stand in for it.
      stand_in_ = scheme_->signer(
          concatenate({Bytes(scheme_->set().n), known_key_bytes(flaw_.prf_key, public_key), public_key}));
    }
    return *stand_in_;
  }

  const sphincs_plus::SphincsPlus* scheme_;
  Flaw flaw_;
  std::mutex mutex_;
  std::unique_ptr<Signer> stand_in_;
};

}  // namespace

constinit const AttackKind steer_attack = flaw_attack<steer_facts, FlawKind::public_r>(make_attack<Steer>);

}  // namespace forsmith
