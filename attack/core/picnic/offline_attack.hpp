#pragma once

#include "analysis/picnic/models.hpp"
#include "attack/core/search_attack.hpp"
#include "schemes/picnic/picnic.hpp"

namespace forsmith::picnic {

/// An attack that has only the public key to go on.
class OfflineAttack : public SearchAttack {
 public:
  explicit OfflineAttack(AttackContext given)
      : SearchAttack(std::move(given)),
        scheme_(exactly<Picnic>(*context().scheme)),
        key_(scheme_->read_public_key(context().public_key)) {}

 protected:
  [[nodiscard]] const Picnic& scheme() const { return *scheme_; }
  [[nodiscard]] const ProofSystem& system() const { return scheme_->system(); }
  [[nodiscard]] const PublicKey& key() const { return key_; }

  [[nodiscard]] virtual Bytes sign(const Bytes& message, std::uint64_t try_number) const = 0;

 private:
  [[nodiscard]] std::vector<Bytes> build(std::span<const Find> finds, const Transcript& /*transcript*/) const final {
    std::vector<Bytes> signatures;
    for (const Find& found : finds) signatures.push_back(sign(context().targets[found.target], found.number));
    return signatures;
  }

  const Picnic* scheme_;
  PublicKey key_;
};

}  // namespace forsmith::picnic
