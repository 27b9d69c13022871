#include "analysis/family.hpp"

#include <algorithm>
#include <array>

#include "analysis/patched/family.hpp"
#include "analysis/picnic/family.hpp"
#include "analysis/sphincs256/family.hpp"
#include "analysis/sphincs_plus/family.hpp"

namespace forsmith {
namespace {

std::vector<FamilyAnalysis>& family_analyses() {
  static std::vector<FamilyAnalysis> families = {
      analyse_sphincs_plus,
      analyse_patched,
      analyse_sphincs256,
      analyse_picnic,
  };
  return families;
}

}  // namespace

Bound constant_bound(std::string_view name, std::string_view assumption, double bits) {
  return {std::string(name), std::string(assumption), [bits](double /*signatures*/) { return bits; }};
}

std::string_view set_status_name(SetStatus status) {
  constexpr std::array<std::string_view, 5> names = {"custom", "paper", "submission", "draft", "standard"};
  return names.at(static_cast<std::size_t>(status));
}

const KnownAttack* Analysis::find_attack(std::string_view name) const {
  const auto found = std::ranges::find(attacks, name, [](const KnownAttack& attack) { return attack.facts.name; });
  return found == attacks.end() ? nullptr : &*found;
}

std::vector<const KnownAttack*> Analysis::forging_attacks(bool may_hedge) const {
  std::vector<const KnownAttack*> forging;
  for (const KnownAttack& attack : attacks) {
    if (attack.applicability == Applicability::forges && (may_hedge || !attack.facts.needs_hedging))
      forging.push_back(&attack);
  }
  return forging;
}

void register_family_analysis(FamilyAnalysis family) {
  family_analyses().insert(family_analyses().begin(), std::move(family));
}

Analysis analyse(const Scheme& scheme) {
  for (const FamilyAnalysis& family : family_analyses()) {
    if (std::optional<Analysis> analysis = family(scheme)) return std::move(*analysis);
  }
  return {.bounds = {constant_bound("unknown", "no analysis is registered for this scheme, so nothing is claimed", 0)}};
}

}  // namespace forsmith
