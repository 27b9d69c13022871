// Whole campaigns, with a real oracle process and a durable Redis, against the limit that hashing sets.

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <unistd.h>

#include "attack/campaign/forge.hpp"
#include "experiments/benchmarks/limit.hpp"
#include "mitigations/catalogue.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "schemes/support/parallel.hpp"

namespace forsmith::benchmarks {
namespace {

struct Workload {
  const char* scheme;
  const char* attack;
  std::size_t targets = 1;
  Limits limits{};
};

/// The rates of a campaign's phases, as shares of the bare kernel's, which is timed before and after.
struct Shares {
  double query_rate = 0;
  double queries = 0;
  double try_rate = 0;
  double tries = 0;
};

Shares run_workload(const Workload& workload, unsigned threads) {
  const auto scheme = make_any_scheme(workload.scheme);
  const auto& fors = dynamic_cast<const sphincs_plus::SphincsPlus&>(*scheme);
  const auto cost_of = [&](std::size_t head, std::size_t tail) {
    return fors.read_public_key(Bytes(scheme->sizes().public_key))
        .suite->message_cost({fors.frame({}).size() + head, tail}, fors.layout().bytes());
  };
  const std::vector<Bytes> targets = made_up_targets(workload.targets);
  const sphincs_plus::MessageCost query = cost_of(0, NumberedMessages::number_bytes);
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("forsmith-benchmark-{}", ::getpid());

  set_thread_count(threads);
  double limit = sustained_calls_per_second(query.function, threads, 1) / 2;
  const CampaignResult result = Forge({.scheme = workload.scheme,
                                       .attack = workload.attack,
                                       .targets = targets,
                                       .folder = folder,
                                       .seed = Bytes{2},
                                       .limits = workload.limits,
                                       .program = FORSMITH_PROGRAM})
                                    .run();
  limit += sustained_calls_per_second(query.function, threads, 1) / 2;
  set_thread_count(0);
  std::filesystem::remove_all(folder);

  Shares shares{.query_rate = static_cast<double>(result.queries) / result.query_seconds};
  shares.queries = shares.query_rate * static_cast<double>(query.prf_msg_calls + query.h_msg_calls) / limit;
  if (result.offline_trials == 0) return shares;
  shares.try_rate = static_cast<double>(result.offline_trials) / result.search_seconds;
  shares.tries = shares.try_rate * static_cast<double>(cost_of(targets[0].size(), 0).h_msg_calls) / limit;
  return shares;
}

void campaign(benchmark::State& state, const Workload& workload) {
  for ([[maybe_unused]] const auto iteration : state) {
    const Shares shares = run_workload(workload, thread_count());
    state.counters["queries_a_second"] = shares.query_rate;
    state.counters["queries_of_limit"] = shares.queries;
    if (shares.tries == 0) continue;
    state.counters["tries_a_second"] = shares.try_rate;
    state.counters["tries_of_limit"] = shares.tries;
  }
}

[[maybe_unused]] const bool campaigns_are_registered = []() noexcept {
  const auto add = [](const Workload& workload) {
    const std::string name =
        fmt::format("campaign/{}/{}/targets:{}", workload.scheme, workload.attack, workload.targets);
    benchmark::RegisterBenchmark(name.c_str(), campaign, workload)
        ->Iterations(1)
        ->UseRealTime()
        ->Unit(benchmark::kSecond);
  };
  add({"slh-dsa-shake-128f:h=18,d=3", "splice"});
  add({"slh-dsa-shake-128f:h=18,d=3", "splice", 64});
  for (const char* const scheme : {"slh-dsa-sha2-128f:h=24", "sphincs+-ascon-128f:h=24", "sphincs+-haraka-128f:h=24",
                                   "sphincs+-skinny-128f:h=24"}) {
    add({scheme, "splice", 1, {.max_seconds = 5}});
  }
  for (const char* const scheme : {"slh-dsa-shake-128f:h=28,d=7", "slh-dsa-sha2-128f:h=28,d=7"})
    add({scheme, "grind", 1, {.max_seconds = 8}});
  // Too few queries, so that the search fills the time.
  for (const char* const scheme : {"slh-dsa-shake-128f:h=18,d=6", "slh-dsa-sha2-128f:h=18,d=6"}) {
    add({scheme, "grind", 1, {.max_queries = 9'000'000, .max_seconds = 7, .memory_bytes = 0x1p21}});
  }
  return true;
}();

}  // namespace
}  // namespace forsmith::benchmarks
