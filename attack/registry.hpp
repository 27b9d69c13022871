#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "attack/core/attack_kind.hpp"

namespace forsmith {

/// Lets campaigns name the attack. It must live as long as the program. Call this before other threads use any attack.
/// Throws InputError if its name is taken.
void register_attack(const AttackKind& kind);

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
