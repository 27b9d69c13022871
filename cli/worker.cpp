#include "attack/campaign/worker.hpp"

#include <nlohmann/json.hpp>

#include "attack/campaign/store/suitability.hpp"
#include "cli/frame/campaign_output.hpp"
#include "cli/frame/interruption.hpp"

namespace forsmith::cli {
namespace {

class WorkerCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("--redis URL", redis_, "The campaign's Redis; a private one is unix://DIR/redis.sock").required();
    options.add("--campaign NAME", options_.campaign.name, "As forge or status prints it").required();
    options.repeated("--oracle HOST:PORT", oracles_,
                     "Where this machine reaches the oracle (default: as the campaign says)");
  }

  Exit run(const Invocation& invocation) override {
    check_campaign_name(options_.campaign.name);
    options_.campaign.redis = parse_redis_url(redis_);
    for (const std::string& address : oracles_) options_.replicas.push_back(oracle::parse_endpoint(address));
    options_.backend = invocation.backend;
    supervise_from_terminal(options_.supervision);
    for (const std::string& warning : check_redis(options_.campaign.redis)) print_warning(warning);

    const WorkerResult result = [&] {
      Progress progress("queries and tries");
      options_.progress = [&](const Contribution& done) {
        progress.update(static_cast<double>(done.queries + done.trials), 0);
      };
      return work_on(options_);
    }();
    invocation.print({{"campaign", options_.campaign.name},
                      {"status", status_name(result.status)},
                      {"jobs", result.jobs},
                      {"queries", result.queries},
                      {"offline_trials", result.offline_trials},
                      {"seconds", result.seconds}});
    // A worker has done its part however the campaign ends.
    return result.status == Status::interrupted ? Exit::interrupted : Exit::yes;
  }

 private:
  WorkerOptions options_;
  std::string redis_;
  std::vector<std::string> oracles_;
};

const Registration<WorkerCommand> worker_command({
    .name = "worker",
    .summary = "Lend this machine's cores to a running campaign",
    .example = "forsmith forge slh-dsa-sha2-128f:h=19 --dir demo --campaign demo &\n"
               "until forsmith status --dir demo >/dev/null 2>&1; do sleep 0.1; done\n"
               "forsmith worker --redis unix://demo/redis.sock --campaign demo\n"
               "wait",
});

}  // namespace
}  // namespace forsmith::cli
