#pragma once

#include <algorithm>
#include "attack/campaign/reconnect.hpp"
#include "attack/campaign/result.hpp"
#include "internal/attack/campaign/coordinator.hpp"

namespace forsmith {

struct CampaignOptions {
  CampaignAddress address{};
  Definition wanted{};
  bool foreign_oracle = false;
  Limits limits{};
  Backend backend = Backend::fastest;
  std::string member{};
  Supervision supervision{};
  std::function<void(const CampaignResult&)> progress{};

  [[nodiscard]] ForgeRequest request() const {
    return {.oracles = foreign_oracle ? wanted.oracle.replicas : std::vector<oracle::Endpoint>(),
            .limits = limits,
            .backend = backend,
            .supervision = supervision,
            .progress = progress};
  }
};

[[nodiscard]] inline AttackSetting attack_setting(const Definition& definition, const Limits& limits,
                                                  bool foreign_oracle) {
  AttackSetting setting{.targets = definition.targets.size(),
                        .memory_bytes = limits.memory_bytes,
                        .whole_signatures = !definition.oracle.uses_prefixes(),
                        .hedged = !definition.oracle.can_ask_again(),
                        .foreign_oracle = foreign_oracle};
  if (limits.max_queries) setting.max_queries = std::max(1.0, static_cast<double>(*limits.max_queries));
  return setting;
}

[[nodiscard]] inline CampaignResult coordinate(const CampaignOptions& options) {
  return lead_campaign(options.request(), options.wanted, {options.address, options.member});
}

}  // namespace forsmith
