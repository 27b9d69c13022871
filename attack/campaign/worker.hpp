#pragma once

#include <functional>

#include "attack/campaign/request.hpp"
#include "attack/campaign/tally.hpp"

namespace forsmith {

/// Does the jobs of the campaign that the request's `redis` and `campaign` name, on all threads, until it ends or a
/// stop is requested. While nobody leads the campaign, it waits for a leader.
///
/// The request's `oracles` and `sources`, if it has any, replace the addresses that the campaign holds. Its `backend`,
/// `engine` and `supervision` apply too, and the leader decides all else. `report` is given this worker's own tally a
/// few times a second, and once more at the end.
[[nodiscard]] Status join_campaign(const ForgeRequest& request, const std::function<void(const Tally&)>& report = {});

}  // namespace forsmith
