#pragma once

#include <string>

#include "attack/campaign/definition.hpp"
#include "attack/campaign/request.hpp"
#include "attack/campaign/store/store.hpp"

namespace forsmith {

/// Once the limit on time is reached, a run has this long to finish and store the work in hand.
inline constexpr double overtime_seconds = 3;

/// One run of a campaign's leader.
struct LeaderRun {
  CampaignAddress address{};
  /// A run with the same id takes over from a dead one at once. By default, a new id.
  std::string member{};
  /// The time that the run has already spent on starting its servers.
  double start_seconds = 0;
  /// Whether Redis should hold the campaign already. If it does not, there is a warning.
  bool has_begun = false;
};

/// Creates or resumes a campaign in Redis, and leads it until it is forged, exhausted or interrupted. It works on all
/// threads, beside any workers. The result lists all the forgeries of the campaign, each verified in this run.
///
/// `wanted` is the request with its scheme, attack, targets and oracle settled. Its label and its watched instances are
/// chosen here, when the campaign is created.
[[nodiscard]] CampaignResult lead_campaign(const ForgeRequest& request, const Definition& wanted, LeaderRun run);

/// How a campaign in Redis stands, with its first `most_forgeries` forgeries, each verified now. Throws InputError if
/// there is no such campaign, and EnvironmentError if a forgery does not verify.
[[nodiscard]] CampaignResult campaign_status(const CampaignAddress& address,
                                             std::size_t most_forgeries = all_forgeries);

}  // namespace forsmith
