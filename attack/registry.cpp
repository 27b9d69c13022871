#include "attack/registry.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "attack/cheat/cheat.hpp"
#include "attack/graft/graft.hpp"
#include "attack/grind/grind.hpp"
#include "attack/invert/invert.hpp"
#include "attack/key_only/key_only.hpp"
#include "attack/rebuild/rebuild.hpp"
#include "attack/repeat/repeat.hpp"
#include "attack/splice/splice.hpp"
#include "attack/steer/steer.hpp"
#include "attack/wots_reuse/wots_reuse.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

std::vector<const AttackKind*>& registered_attacks() {
  static std::vector kinds = {
      &splice_attack, &grind_attack,  &wots_reuse_attack, &repeat_attack, &key_only_attack,
      &cheat_attack,  &invert_attack, &rebuild_attack,    &graft_attack,  &steer_attack,
  };
  return kinds;
}

}  // namespace

void register_attack(const AttackKind& kind) {
  if (std::ranges::count(attack_kinds(), kind.name, &AttackKind::name) > 0)
    throw InputError(fmt::format("the attack '{}' is already registered", kind.name));
  registered_attacks().push_back(&kind);
}

std::span<const AttackKind* const> attack_kinds() { return registered_attacks(); }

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
  throw InputError(fmt::format("unknown attack '{}'{} (the attacks are {})", printable(name),
                               did_you_mean(wanted, attack_names()), join(attack_names(), ", ")));
}

const AttackKind& find_attack(std::string_view name, const Scheme& scheme) {
  const AttackKind& kind = find_attack(name);
  if (kind.prospect(scheme) != Applicability::inapplicable) return kind;
  std::vector<std::string> others;
  for (const AttackKind* const other : attack_kinds()) {
    if (other->prospect(scheme) != Applicability::inapplicable && !other->exploits) others.emplace_back(other->name);
  }
  if (others.empty()) throw InputError(fmt::format("no attack applies to {}", scheme.name()));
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
