#include "attack/core/picnic/offline_attack.hpp"
#include "attack/picnic/attacks.hpp"
#include "schemes/picnic/binding.hpp"

namespace forsmith {
namespace picnic {
namespace {

class KeyOnly final : public OfflineAttack {
 public:
  using OfflineAttack::OfflineAttack;

  static double success(const Parameters& /*set*/) { return 1; }
  /// One signature: four hashes for each party, and a chain.
  static double try_hashes(const Parameters& set) {
    return set.repetitions * (4.0 * parties + WotsParameters::chain_steps);
  }

  [[nodiscard]] double success_per_try() const override { return 1; }

 private:
  [[nodiscard]] std::optional<Find> find(std::size_t target, Range tries) const override {
    return Find{target, tries.first};
  }

  [[nodiscard]] Bytes sign(const Bytes& message, std::uint64_t /*try_number*/) const override {
    const Circuit& circuit = system().circuit();
    const Witness wrong_key(
        circuit, circuit.run(context().derive("key-only", {}, system().set().block_bytes()), key().plaintext));
    Views views(system(), key(), wrong_key, message);
    const std::unique_ptr<Binding> binding = make_binding(system());
    const Challenges challenges =
        system().challenges(binding->commit(views, wrong_key.key), key(), views.salt(), message);
    // The verifier never sees the third party's output, and takes it to be whatever completes the public key.
    for (std::size_t t = 0; t < challenges.size(); ++t) {
      views.complete_output(t, (challenges[t] + 2U) % parties, key().ciphertext);
    }
    return encode_proof(system().set(), binding->open(views, challenges));
  }
};

}  // namespace
}  // namespace picnic

const AttackKind key_only_attack = {
    .name = "key-only",
    .assumption = "the forger has the public key",
    .prospect =
        [](const Scheme& scheme) {
          const auto* const victim = dynamic_cast<const picnic::Picnic*>(&scheme);
          if (victim == nullptr) return Applicability::inapplicable;
          return victim->set().wots ? Applicability::forges : Applicability::futile;
        },
    .model = make_model<picnic::OfflineModel<picnic::KeyOnly>>,
    .make = make_attack<picnic::KeyOnly>,
};

}  // namespace forsmith
