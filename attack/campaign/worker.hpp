#pragma once

#include <functional>
#include <vector>

#include "attack/campaign/reconnect.hpp"

namespace forsmith {

struct WorkerOptions {
  CampaignAddress campaign{};
  /// By default, the addresses that the campaign holds.
  std::vector<oracle::Endpoint> replicas{};
  Backend backend = Backend::fastest;
  Supervision supervision{.patience = std::chrono::seconds(60)};
  /// Called a few times a second.
  std::function<void(const Contribution&)> progress{};
};

struct WorkerResult {
  Status status = Status::interrupted;
  std::uint64_t jobs = 0;
  std::uint64_t queries = 0;
  std::uint64_t offline_trials = 0;
  double seconds = 0;
};

/// Does a campaign's jobs on all threads until it ends, or a stop is requested. While no `forge` leads the campaign,
/// it waits for one.
[[nodiscard]] WorkerResult work_on(const WorkerOptions& options);

}  // namespace forsmith
