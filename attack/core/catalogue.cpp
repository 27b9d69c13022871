#include "attack/core/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "attack/few_time/attacks.hpp"
#include "attack/picnic/attacks.hpp"
#include "attack/wots_reuse/wots_reuse.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {

std::span<const AttackKind* const> attack_kinds() {
  static constexpr std::array kinds = {&splice_attack,   &grind_attack, &wots_reuse_attack, &repeat_attack,
                                       &key_only_attack, &cheat_attack, &invert_attack};
  return kinds;
}

std::vector<std::string> attack_names() {
  std::vector<std::string> names;
  for (const AttackKind* const kind : attack_kinds()) names.emplace_back(kind->name);
  return names;
}

const AttackKind& find_attack(std::string_view name) {
  const std::string wanted = lower_case(trimmed(name));
  for (const AttackKind* const kind : attack_kinds()) {
    if (kind->name == wanted) return *kind;
  }
  throw InputError(
      fmt::format("unknown attack '{}'; did you mean '{}'?", printable(name), nearest_name(wanted, attack_names())));
}

const AttackKind& find_attack(std::string_view name, const Scheme& scheme) {
  const AttackKind& kind = find_attack(name);
  if (kind.prospect(scheme) != Applicability::inapplicable) return kind;
  std::vector<std::string> others;
  for (const AttackKind* const other : attack_kinds()) {
    if (other->prospect(scheme) != Applicability::inapplicable) others.emplace_back(other->name);
  }
  throw InputError(
      fmt::format("the attack '{}' does not apply to {}; try {}", kind.name, scheme.name(), join(others, " or ")));
}

const AttackKind& cheapest_attack(const Scheme& scheme, std::optional<bool> hedged) {
  std::vector<const AttackKind*> usable;
  for (const AttackKind* const kind : attack_kinds()) {
    const bool signer_suits = !kind->needs_hedging || hedged.value_or(true);
    if (kind->prospect(scheme) == Applicability::forges && signer_suits && !kind->fixes_targets) usable.push_back(kind);
  }
  if (usable.empty()) throw InputError(fmt::format("no attack applies to {}", scheme.name()));
  return **std::ranges::min_element(usable, {}, [&](const AttackKind* kind) {
    const bool is_hedged = hedged.value_or(kind->needs_hedging);
    return kind->model(scheme, {.whole_signatures = is_hedged, .hedged = is_hedged})->forecast(1).hashes();
  });
}

}  // namespace forsmith
