#pragma once

#include <memory>

#include "analysis/cost_model.hpp"
#include "attack/campaign/definition.hpp"

namespace forsmith {

/// The cost model of the campaign's attack. On a capture there is nothing to plan: the campaign reads every signature
/// that fits in memory, and the audit of the capture gives the tries.
[[nodiscard]] std::unique_ptr<CostModel> campaign_model(const Scheme& scheme, const Definition& definition,
                                                        AttackSetting setting);

}  // namespace forsmith
