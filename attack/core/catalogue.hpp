#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/cost_model.hpp"
#include "attack/core/attack.hpp"

namespace forsmith {

/// A futile attack can be run, to show that the scheme resists it.
enum class Applicability : std::uint8_t { inapplicable, futile, forges };

struct AttackKind {
  std::string_view name;
  /// What the attack needs in order to work.
  std::string_view assumption;
  Applicability (*prospect)(const Scheme& scheme);
  std::unique_ptr<CostModel> (*model)(const Scheme& scheme, const AttackSetting& setting);
  std::unique_ptr<Attack> (*make)(AttackContext context);
  /// It forges only against a hedged signer.
  bool needs_hedging = false;
  /// Its queries serve only the targets that it started with.
  bool fixes_targets = false;
};

template <class Model>
std::unique_ptr<CostModel> make_model(const Scheme& scheme, const AttackSetting& setting) {
  return std::make_unique<Model>(scheme, setting);
}

template <class Type, auto... Arguments>
std::unique_ptr<Attack> make_attack(AttackContext context) {
  return std::make_unique<Type>(std::move(context), Arguments...);
}

[[nodiscard]] std::span<const AttackKind* const> attack_kinds();
[[nodiscard]] std::vector<std::string> attack_names();

/// Throws InputError for an unknown name.
[[nodiscard]] const AttackKind& find_attack(std::string_view name);
/// Also throws if the attack cannot be run on this scheme.
[[nodiscard]] const AttackKind& find_attack(std::string_view name, const Scheme& scheme);

/// The attack that forges any one message for the least hashing. `hedged` is what the signer does, or nothing if the
/// attack may choose.
[[nodiscard]] const AttackKind& cheapest_attack(const Scheme& scheme, std::optional<bool> hedged);

}  // namespace forsmith
