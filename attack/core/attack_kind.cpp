#include "attack/core/attack_kind.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"

namespace forsmith {

Applicability analysed_applicability(std::string_view attack, const Scheme& scheme) {
  const Analysis analysis = analyse(scheme);
  const KnownAttack* const known = analysis.find_attack(attack);
  return known == nullptr ? Applicability::inapplicable : known->applicability;
}

std::unique_ptr<CostModel> analysed_model(std::string_view attack, const Scheme& scheme, const AttackSetting& setting) {
  const Analysis analysis = analyse(scheme);
  const KnownAttack* const known = analysis.find_attack(attack);
  if (known == nullptr || !known->model)
    throw InputError(fmt::format("the attack '{}' does not apply to {}", attack, scheme.name()));
  return known->model(setting);
}

}  // namespace forsmith
