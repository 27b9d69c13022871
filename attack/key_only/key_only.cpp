#include "attack/key_only/key_only.hpp"

#include "attack/core/picnic/offline_attack.hpp"
#include "schemes/picnic/binding.hpp"

namespace forsmith {
namespace picnic {
namespace {

class KeyOnly final : public OfflineAttack {
 public:
  using OfflineAttack::OfflineAttack;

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

constinit const AttackKind key_only_attack = analysed_attack<picnic::KeyOnlyModel::facts>(make_attack<picnic::KeyOnly>);

}  // namespace forsmith
