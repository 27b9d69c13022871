#include "analysis/patched/family.hpp"

#include "analysis/models/splice.hpp"
#include "analysis/patched/models.hpp"
#include "analysis/sphincs_plus/family.hpp"
#include "analysis/sphincs_plus/strength.hpp"
#include "mitigations/patch.hpp"

namespace forsmith {

std::optional<Analysis> analyse_patched(const Scheme& scheme) {
  const auto* const own = exactly<sphincs_plus::SphincsPlus>(scheme);
  if (own == nullptr) return std::nullopt;
  const sphincs_plus::Parameters& set = own->set();
  const sphincs_plus::FewTimePart& part = set.few_time_part();
  if (typeid(part) != typeid(sphincs_plus::Patch) || set.sum > 0) return std::nullopt;

  Analysis analysis = sphincs_plus_outline(*own);
  const FewTimeAnalysis& keys = analysis.few_time.value();
  analysis.attacks = {known_splice(keys, Applicability::futile),
                      known_grind(keys, fors_grind_law(keys.shape.h), Applicability::futile),
                      known_wots_reuse(set, keys.shape, Applicability::forges),
                      known_repeat(set, keys.shape, Applicability::forges), known_replay(set)};
  // Only signatures on one message share a FORS key here, so it is as if there were one instance.
  if (auto attack = known_repeated_addresses(set, {0, set.fors_trees(), set.a, set.z})) {
    attack->facts.needs_hedging = true;
    analysis.attacks.push_back(std::move(*attack));
  }
  return analysis;
}

}  // namespace forsmith
