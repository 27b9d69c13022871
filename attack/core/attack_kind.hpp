#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "analysis/family.hpp"
#include "attack/core/attack.hpp"

namespace forsmith {

/// An attack that a campaign can run. `AttackFacts` explains the fields that it shares.
struct AttackKind {
  std::string_view name;
  std::string_view assumption;
  /// Whether it can be run on a scheme, and whether it forges there.
  Applicability (*prospect)(const Scheme& scheme);
  std::unique_ptr<CostModel> (*model)(const Scheme& scheme, const AttackSetting& setting);
  std::unique_ptr<Attack> (*make)(AttackContext context);
  bool needs_hedging = false;
  bool fixes_targets = false;
  /// The usual flaw that it needs the signer to have. `prospect` speaks of a sound signer.
  std::optional<FlawKind> exploits{};
  /// It can work from signatures that were already issued, on any messages.
  bool takes_captures = false;
};

[[nodiscard]] constexpr AttackKind taking_captures(AttackKind kind) {
  kind.takes_captures = true;
  return kind;
}

template <class Model>
std::unique_ptr<CostModel> make_model(const Scheme& scheme, const AttackSetting& setting) {
  return std::make_unique<Model>(scheme, setting);
}

template <class Type, auto... Arguments>
std::unique_ptr<Attack> make_attack(AttackContext context) {
  return std::make_unique<Type>(std::move(context), Arguments...);
}

/// What the scheme's family says of the attack that has this name.
[[nodiscard]] Applicability analysed_applicability(std::string_view attack, const Scheme& scheme);
/// Throws InputError if the family has no model of the attack.
[[nodiscard]] std::unique_ptr<CostModel> analysed_model(std::string_view attack, const Scheme& scheme,
                                                        const AttackSetting& setting);

/// An attack that leaves it to each family's analysis to say whether it applies, and what it costs.
template <const AttackFacts& Facts>
constexpr AttackKind analysed_attack(std::unique_ptr<Attack> (*make)(AttackContext)) {
  return {.name = Facts.name,
          .assumption = Facts.assumption,
          .prospect = [](const Scheme& scheme) { return analysed_applicability(Facts.name, scheme); },
          .model = [](const Scheme& scheme,
                      const AttackSetting& setting) { return analysed_model(Facts.name, scheme, setting); },
          .make = make,
          .needs_hedging = Facts.needs_hedging,
          .fixes_targets = Facts.fixes_targets};
}

}  // namespace forsmith
