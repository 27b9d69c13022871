// The memory that `forsmith forge` and its Redis really take with many targets, against the limit that they are given.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <thread>

#include "attack/campaign/servers/private_redis.hpp"
#include "attack/campaign/store/connection.hpp"
#include "support/process.hpp"
#include "support/scratch_folder.hpp"

namespace forsmith::benchmarks {
namespace {

struct ManyTargets {
  const char* scheme;
  const char* attack;
  unsigned targets;
  unsigned limit_mebibytes;
};

/// The number after a label, in text of the form "label: number". 0 if the label is missing.
double number_after(const std::string& text, const std::string& label) {
  const std::size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::stod(text.substr(at + label.size()));
}

/// The most resident memory that a running process has had, by the kernel's count.
double peak_mebibytes(pid_t process) {
  std::string status;
  std::getline(std::ifstream(fmt::format("/proc/{}/status", process)), status, '\0');
  return number_after(status, "VmHWM:") / 1024;
}

void campaign_memory(benchmark::State& state, const ManyTargets& run) {
  for ([[maybe_unused]] const auto iteration : state) {
    const ScratchFolder folder;
    const PrivateRedis redis(folder.path(), PrivateRedis::Storage::durable);
    const std::string info(RedisConnection(redis.address()).run({"INFO", "server"}).text());
    ChildProcess forger(
        {.command = {FORSMITH_PROGRAM, "forge", run.scheme, "--attack", run.attack, "--targets",
                     std::to_string(run.targets), "--memory", fmt::format("{}M", run.limit_mebibytes), "--seed", "01",
                     "--dir", folder.path() / "run", "--redis", redis.address().text()}});
    double forger_peak = 0;
    while (!forger.has_ended()) {
      forger_peak = std::max(forger_peak, peak_mebibytes(forger.id()));
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    const ChildResult outcome = forger.finish(ChildProcess::no_deadline);
    const double redis_peak = peak_mebibytes(static_cast<pid_t>(number_after(info, "process_id:")));
    state.counters["forger_MiB"] = forger_peak;
    state.counters["redis_MiB"] = redis_peak;
    const bool is_refused = outcome.exit_code == 2 && outcome.errors.find("--memory") != std::string::npos;
    state.SetLabel(is_refused ? "refused at the start" : "forged");
    if (outcome.exit_code != 0 && !is_refused) state.SkipWithError(outcome.errors.c_str());
    if (std::max(forger_peak, redis_peak) > run.limit_mebibytes) {
      state.SkipWithError(
          fmt::format("over the limit: forger {:.0f} MiB, Redis {:.0f} MiB", forger_peak, redis_peak).c_str());
    }
  }
}

[[maybe_unused]] const bool memory_runs_are_registered = []() noexcept {
  // The last three are close to the most that the limit admits.
  for (const ManyTargets& run : {ManyTargets{"slh-dsa-shake-128f:h=12,d=3", "grind", 10'000, 64},
                                 {"slh-dsa-shake-128f:h=12,d=3", "grind", 4'500, 64},
                                 {"slh-dsa-shake-128f:h=8,d=2,k=10,a=4", "grind", 10'000, 64},
                                 {"slh-dsa-shake-128f:h=4,d=2", "splice", 2'800, 64}}) {
    const std::string name = fmt::format("memory/{}/{}/targets:{}", run.scheme, run.attack, run.targets);
    benchmark::RegisterBenchmark(name.c_str(), campaign_memory, run)
        ->Iterations(1)
        ->UseRealTime()
        ->Unit(benchmark::kSecond);
  }
  return true;
}();

}  // namespace
}  // namespace forsmith::benchmarks
