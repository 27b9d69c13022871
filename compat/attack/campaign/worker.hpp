#pragma once

#include "attack/campaign/reconnect.hpp"
#include "internal/attack/campaign/worker.hpp"

namespace forsmith {

struct WorkerOptions {
  CampaignAddress campaign{};
  std::vector<oracle::Endpoint> replicas{};
  Backend backend = Backend::fastest;
  Supervision supervision{.patience = std::chrono::seconds(60)};
  std::function<void(const Contribution&)> progress{};
};

struct WorkerResult {
  Status status = Status::interrupted;
  std::uint64_t jobs = 0;
  std::uint64_t queries = 0;
  std::uint64_t offline_trials = 0;
  double seconds = 0;
};

[[nodiscard]] inline WorkerResult work_on(const WorkerOptions& options) {
  const auto began = std::chrono::steady_clock::now();
  const ForgeRequest request{.oracles = options.replicas,
                             .redis = options.campaign.redis,
                             .campaign = options.campaign.name,
                             .backend = options.backend,
                             .supervision = options.supervision};
  WorkerResult result;
  result.status = join_campaign(request, [&](const Tally& done) {
    result = {.jobs = done.jobs, .queries = done.queries, .offline_trials = done.trials};
    if (options.progress) options.progress({done.jobs, done.queries, done.trials, done.jobs});
  });
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  return result;
}

}  // namespace forsmith
