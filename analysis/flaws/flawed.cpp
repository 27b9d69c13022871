#include "analysis/flaws/flawed.hpp"

#include <fmt/format.h>

#include "analysis/flaws/campaign_models.hpp"
#include "analysis/flaws/graft_model.hpp"
#include "analysis/flaws/rebuild_model.hpp"
#include "analysis/flaws/steer_model.hpp"
#include "schemes/planted/planted.hpp"
#include "schemes/sphincs_plus/wots_c.hpp"
#include "support/errors.hpp"

namespace forsmith {

const sphincs_plus::SphincsPlus* with_standard_fors(const Scheme& scheme) {
  const auto* const own = exactly<sphincs_plus::SphincsPlus>(scheme);
  if (own == nullptr) return nullptr;
  const sphincs_plus::FewTimePart& part = own->set().few_time_part();
  const sphincs_plus::OneTimeEncoding* const encoding = &own->set().encoding();
  const bool knows_encoding =
      encoding == &sphincs_plus::checksum_encoding() || encoding == &sphincs_plus::constant_sum_encoding();
  return typeid(part) == typeid(sphincs_plus::Fors) && knows_encoding ? own : nullptr;
}

std::string_view attack_name_for(FlawKind kind) {
  switch (kind) {
    case FlawKind::shared_fors:
      return rebuild_facts.name;
    case FlawKind::public_r:
    case FlawKind::fixed_r:
      return steer_facts.name;
    case FlawKind::faults:
    case FlawKind::fresh_fors:
      return graft_facts.name;
    case FlawKind::truncated_tree:
      break;
  }
  return {};
}

Flaw assumed_flaw(const Scheme& scheme, FlawKind usual, const std::optional<Flaw>& known) {
  if (known && attack_name_for(known->kind) == attack_name_for(usual)) return *known;
  // With one layer, only the FORS public key can come out wrong.
  const sphincs_plus::SphincsPlus* const own = with_standard_fors(scheme);
  return {usual == FlawKind::faults && own != nullptr && own->set().d == 1 ? FlawKind::fresh_fors : usual};
}

KnownAttack attack_on_flaw(const Scheme& scheme, const Flaw& flaw) {
  require_plantable(scheme, flaw);
  const sphincs_plus::SphincsPlus* const own = with_standard_fors(scheme);
  const std::string_view attack = attack_name_for(flaw.kind);
  if (own == nullptr || attack.empty()) {
    throw InputError(fmt::format("no attack is modelled for the flaw {} on {}; assume that it breaks the key",
                                 flaw.name(), scheme.name()));
  }
  const sphincs_plus::Parameters& set = own->set();
  if (attack == rebuild_facts.name) {
    return {rebuild_facts, Applicability::forges, [set](double signatures) { return rebuild_bits(set, signatures); },
            rebuild_campaign_model(*own)};
  }
  if (attack == steer_facts.name) {
    return {steer_facts, Applicability::forges, [bits = steer_bits(set)](double /*signatures*/) { return bits; },
            steer_campaign_model(*own)};
  }
  return {.facts = graft_facts,
          .applicability = flaw.defence == FaultDefence::sign_twice ? Applicability::futile : Applicability::forges,
          .bits = [model = GraftModel(set, flaw)](double signatures) { return model.bits(signatures); },
          .model = graft_campaign_model(*own, flaw),
          .is_simulated = true};
}

Analysis analyse_flawed(const Scheme& scheme, const Flaw& flaw) {
  Analysis analysis = analyse(scheme);
  analysis.attacks.push_back(attack_on_flaw(scheme, flaw));
  return analysis;
}

}  // namespace forsmith
