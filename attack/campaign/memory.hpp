#pragma once

#include <cstddef>

#include "attack/campaign/definition.hpp"
#include "attack/campaign/request.hpp"
#include "attack/registry.hpp"

namespace forsmith {

/// A new campaign whose limit on queries leaves more tries than this watches the instances that suit no limit at all.
inline constexpr double hopeless_search_tries = 0x1p64;

/// How a campaign divides its limit on memory, in bytes. The same shares hold in the leader and in Redis.
struct MemoryShares {
  /// The program or the server itself.
  double program = 0;
  /// The targets and all their forgeries.
  double forgeries = 0;
  /// The signatures that one batch of forgeries is made of.
  double batch = 0;
  /// What is left for the attack's records and tables. It is negative if the other shares are already too much.
  double attack = 0;
  /// How many forgeries make a batch.
  std::size_t batch_size = 1;
};

[[nodiscard]] MemoryShares share_memory(const Scheme& scheme, const Definition& definition, const Limits& limits);

/// What the attack's cost model is told of a campaign. The watched instances and the rows are left for it to choose.
[[nodiscard]] AttackSetting campaign_setting(const Scheme& scheme, const Definition& definition,
                                             const ForgeRequest& request);

/// The same for a campaign that has begun, and so has made those choices.
[[nodiscard]] AttackSetting begun_setting(const Scheme& scheme, const Definition& definition,
                                          const ForgeRequest& request);

/// The attack's forecast, with the other shares added to its memory. Throws InputError if the least that the campaign
/// must hold is more than the limit.
[[nodiscard]] Forecast forecast_campaign(const Scheme& scheme, const Definition& definition,
                                         const AttackSetting& setting, const Limits& limits, double dearness = 1);

}  // namespace forsmith
