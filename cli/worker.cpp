#include "attack/campaign/worker.hpp"

#include <nlohmann/json.hpp>

#include "attack/campaign/store/store.hpp"
#include "attack/campaign/store/suitability.hpp"
#include "cli/frame/campaign_output.hpp"
#include "cli/frame/device_option.hpp"
#include "cli/frame/interruption.hpp"
#include "support/clock.hpp"

namespace forsmith::cli {
namespace {

class WorkerCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("--redis URL", redis_, "The campaign's Redis; a private one is unix://DIR/redis.sock").required();
    options.add("--campaign NAME", request_.campaign, "As forge or status prints it").required();
    options.repeated("--oracle HOST:PORT", oracles_,
                     "Where this machine reaches the oracle (default: as the campaign says)");
    device_.declare(options);
  }

  Exit run(const Invocation& invocation) override {
    check_campaign_name(request_.campaign.value());
    request_.redis = parse_redis_url(redis_);
    for (const std::string& address : oracles_) request_.oracles.push_back(oracle::parse_endpoint(address));
    request_.backend = invocation.backend;
    request_.engine = device_.open();
    // A worker outwaits its leader, which may be what restarts the servers.
    request_.supervision.patience *= 2;
    supervise_from_terminal(request_.supervision);
    for (const std::string& warning : check_redis(*request_.redis)) print_warning(warning);

    const auto began = Clock::now();
    Tally share;
    const Status status = [&] {
      Progress progress("queries and tries");
      return join_campaign(request_, [&](const Tally& done) {
        share = done;
        progress.update(static_cast<double>(done.queries + done.trials), 0);
      });
    }();
    invocation.print({{"campaign", *request_.campaign},
                      {"status", status_name(status)},
                      {"jobs", share.jobs},
                      {"queries", share.queries},
                      {"offline_trials", share.trials},
                      {"seconds", std::chrono::duration<double>(Clock::now() - began).count()}});
    // A worker has done its part however the campaign ends.
    return status == Status::interrupted ? Exit::interrupted : Exit::yes;
  }

 private:
  ForgeRequest request_;
  DeviceOption device_;
  std::string redis_;
  std::vector<std::string> oracles_;
};

const Registration<WorkerCommand> worker_command({
    .name = "worker",
    .summary = "Lend this machine's cores or GPU to a running campaign",
    .example = "forsmith forge slh-dsa-sha2-128f:h=19 --dir demo --campaign demo &\n"
               "until forsmith status --dir demo >/dev/null 2>&1; do sleep 0.1; done\n"
               "forsmith worker --redis unix://demo/redis.sock --campaign demo\n"
               "wait",
});

}  // namespace
}  // namespace forsmith::cli
