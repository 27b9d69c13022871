#pragma once

#include "analysis/flaws/flawed.hpp"
#include "attack/core/attack_kind.hpp"

namespace forsmith {

/// An attack on a flawed signer. Against the scheme itself it is futile. Its campaign is planned for the flaw that the
/// setting names, if that is one which it exploits, and otherwise for `Usual`.
template <const AttackFacts& Facts, FlawKind Usual>
constexpr AttackKind flaw_attack(std::unique_ptr<Attack> (*make)(AttackContext)) {
  return {.name = Facts.name,
          .assumption = Facts.assumption,
          .prospect =
              [](const Scheme& scheme) {
                return with_standard_fors(scheme) != nullptr ? Applicability::futile : Applicability::inapplicable;
              },
          .model =
              [](const Scheme& scheme, const AttackSetting& setting) {
                return attack_on_flaw(scheme, assumed_flaw(scheme, Usual, setting.flaw)).model(setting);
              },
          .make = make,
          .exploits = Usual};
}

}  // namespace forsmith
