#include "attack/campaign/worker.hpp"

#include <fmt/format.h>

#include "support/parallel.hpp"

namespace forsmith {
namespace {

/// A worker is often started together with its campaign.
void await_campaign(const WorkerOptions& options) {
  using namespace std::chrono_literals;
  CampaignStore store(options.campaign);
  const auto deadline = Clock::now() + 3s;
  while (!store.definition()) {
    if (Clock::now() > deadline) throw InputError(fmt::format("there is no {}", store.name()));
    std::this_thread::sleep_for(20ms);
  }
}

Status work_until_end(const WorkerOptions& options, const std::string& member, Contribution& contribution) {
  using namespace std::chrono_literals;
  CampaignStore store(options.campaign);
  const std::optional<std::string> text = store.definition();
  if (!text) throw Outdated(fmt::format("the {} has gone", store.name()));
  CampaignState replica(options.campaign, *text, options.backend);
  WorkerPool crew(replica, {member, thread_count(), false, options.replicas, &contribution});
  const std::stop_token& stop = options.supervision.stop;
  while (!stop.stop_requested() && replica.advance({})) crew.check();

  crew.start();
  while (!stop.stop_requested()) {
    if (const std::optional<Status> ending = crew.ending()) return *ending;
    crew.check();
    replica.advance(50ms);
    if (options.progress) options.progress(contribution);
  }
  crew.finish(3s);
  return Status::interrupted;
}

}  // namespace

WorkerResult work_on(const WorkerOptions& options) {
  const auto began = Clock::now();
  await_campaign(options);
  const std::string member = to_hex(random_bytes(8));
  Contribution contribution;
  Status status = Status::interrupted;
  ride_out_restarts(options.supervision, contribution, [&] { status = work_until_end(options, member, contribution); });
  return {status, contribution.jobs, contribution.queries, contribution.trials,
          std::chrono::duration<double>(Clock::now() - began).count()};
}

}  // namespace forsmith
