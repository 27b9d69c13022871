#pragma once

#include <cmath>

#include "analysis/cost_model.hpp"
#include "attack/core/search_attack.hpp"
#include "schemes/picnic/picnic.hpp"

namespace forsmith::picnic {

/// An attack that has only the public key to go on.
class OfflineAttack : public SearchAttack {
 public:
  explicit OfflineAttack(AttackContext given)
      : SearchAttack(std::move(given)),
        scheme_(dynamic_cast<const Picnic*>(context().scheme)),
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

/// Each try succeeds with one fixed chance. `Type` has it, and the hashes in a try, as static functions of the set.
template <class Type>
class OfflineModel final : public CostModel {
 public:
  OfflineModel(const Scheme& scheme, const AttackSetting& setting) {
    const Parameters& set = dynamic_cast<const Picnic&>(scheme).set();
    // The chance may be too small for a double.
    const double success = std::max(Type::success(set), 0x1p-1000);
    static_cast<AttackPlan&>(forecast_) = plan_tries(success, static_cast<double>(setting.targets));
    forecast_.try_hashes = Type::try_hashes(set);
  }

  [[nodiscard]] Forecast forecast(double /*dearness*/) const override { return forecast_; }

 private:
  Forecast forecast_;
};

}  // namespace forsmith::picnic
