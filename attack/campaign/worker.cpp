#include "attack/campaign/worker.hpp"

#include <fmt/format.h>

#include <mutex>
#include <thread>

#include "attack/campaign/alarm.hpp"
#include "attack/campaign/worker_pool.hpp"
#include "support/clock.hpp"
#include "support/parallel.hpp"
#include "support/work_watch.hpp"

namespace forsmith {
namespace {

/// One process's part in a campaign, over all its connections.
class CampaignWorker {
 public:
  CampaignWorker(const ForgeRequest& request, const std::function<void(const Tally&)>& report)
      : request_(&request), report_(&report), address_{request.redis.value(), request.campaign.value()} {}

  Status run() {
    await_campaign();
    Status status = Status::interrupted;
    ride_out_restarts(request_->supervision, signs_of_health_, [&] { status = work_while_connected(); });
    report();
    return status;
  }

 private:
  /// A worker is often started together with its campaign.
  void await_campaign() const {
    CampaignStore store(address_);
    const auto deadline = Clock::now() + std::chrono::seconds(3);
    while (!store.definition()) {
      if (Clock::now() > deadline) throw InputError(fmt::format("there is no {}", store.name()));
      if (!sleep_unless_stopped(request_->supervision.stop, 0.02)) throw Interrupted();
    }
  }

  [[nodiscard]] WorkerPoolOptions pool_options(const Definition& definition) {
    OracleTerms terms = definition.oracle;
    if (!request_->has_private_oracle()) {
      terms.replicas = request_->oracles;
      terms.sources = request_->sources;
    }
    if (terms.replicas.empty() && terms.sources.empty() && !terms.capture) {
      throw InputError("the campaign's oracle is inside its leader's process, so a worker needs `oracles` of its own");
    }
    return {.member = member_,
            .threads = thread_count(),
            .oracle = std::move(terms),
            .on_commit =
                [this](const Record& record) {
                  const std::scoped_lock lock(mutex_);
                  tally_.add(record);
                },
            .signs_of_health = &signs_of_health_};
  }

  Status work_while_connected() {
    using namespace std::chrono_literals;
    CampaignStore store(address_);
    const std::optional<std::string> text = store.definition();
    if (!text) throw Outdated(fmt::format("the {} has gone", store.name()));
    CampaignState state(address_, *text, request_->backend, request_->engine);
    WorkerPool pool(state, pool_options(state.definition()));
    const std::stop_token& stop = request_->supervision.stop;
    const auto needs_records = [&] {
      return state.attack().queries_use_records() || state.definition().oracle.capture || pool.has_come_to_search();
    };
    while (needs_records() && !stop.stop_requested() && state.advance({})) pool.check();
    // Only the leader can read a capture, so a worker joins once the search has begun.
    while (state.definition().oracle.capture && state.tally().search_end == 0 && !stop.stop_requested() &&
           store.has_leader()) {
      pool.check();
      state.advance(50ms);
    }

    pool.start();
    while (!stop.stop_requested()) {
      if (const std::optional<Status> ending = pool.ending()) return *ending;
      pool.check();
      if (needs_records()) {
        state.advance(50ms);
      } else {
        std::this_thread::sleep_for(10ms);
      }
      report();
    }
    pool.finish(1s);
    return Status::interrupted;
  }

  void report() {
    if (!*report_) return;
    std::unique_lock lock(mutex_);
    const Tally tally = tally_;
    lock.unlock();
    (*report_)(tally);
  }

  const ForgeRequest* request_;
  const std::function<void(const Tally&)>* report_;
  CampaignAddress address_;
  std::string member_ = to_hex(random_bytes(8));
  std::atomic<std::uint64_t> signs_of_health_ = 0;
  std::mutex mutex_;
  Tally tally_;
};

}  // namespace

Status join_campaign(const ForgeRequest& request, const std::function<void(const Tally&)>& report) {
  if (!request.redis || !request.campaign) throw InputError("a worker needs `redis` and `campaign`");
  check_campaign_name(*request.campaign);
  const WorkWatch watch({.stop = request.supervision.stop});
  return CampaignWorker(request, report).run();
}

}  // namespace forsmith
