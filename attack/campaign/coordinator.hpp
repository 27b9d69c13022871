#pragma once

#include <functional>
#include <optional>
#include <string>

#include "attack/campaign/reconnect.hpp"
#include "attack/campaign/result.hpp"

namespace forsmith {

/// They may change between runs. Each counts over the whole campaign.
struct Limits {
  std::optional<std::uint64_t> max_queries{};
  std::optional<double> max_seconds{};
  double memory_bytes = 0x1p31;
  /// Queries to make even if fewer would do, so that two schemes can be given the same number.
  std::uint64_t least_queries = 0;
  /// Shared equally among the targets that are searched for.
  std::optional<std::uint64_t> max_trials{};
};

/// Without a limit on time, work that would take longer is not begun.
inline constexpr double longest_unasked_seconds = 86'400;

struct CampaignOptions {
  CampaignAddress address{};
  /// The label and the watched bits are chosen when the campaign is created.
  Definition wanted{};
  bool foreign_oracle = false;
  Limits limits{};
  Backend backend = Backend::fastest;
  /// A run with the same id takes over from a dead one at once. By default, a new id.
  std::string member{};
  Supervision supervision{};
  /// Called a few times a second, without the forgeries.
  std::function<void(const CampaignResult&)> progress{};
};

[[nodiscard]] AttackSetting attack_setting(const Definition& definition, const Limits& limits, bool foreign_oracle);

/// Creates or resumes a campaign in Redis, and leads it until it is forged, exhausted or interrupted. It works on all
/// threads, beside any workers. The result lists all the forgeries of the campaign.
[[nodiscard]] CampaignResult coordinate(const CampaignOptions& options);

/// How a campaign in Redis stands, with all its forgeries. Throws InputError if there is none.
[[nodiscard]] CampaignResult campaign_status(const CampaignAddress& address);

}  // namespace forsmith
