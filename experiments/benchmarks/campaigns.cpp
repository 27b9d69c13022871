// Whole campaigns, with a real oracle process and a durable Redis, against the limit that hashing sets.

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <unistd.h>

#include "attack/campaign/forge.hpp"
#include "attack/campaign/worker.hpp"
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

/// What Redis has used so far, by its own count.
struct RedisLoad {
  double seconds = 0;
  double cpu_seconds = 0;
  double bytes_in = 0;
  double bytes_out = 0;

  static RedisLoad read(const RedisAddress& address, double seconds) {
    const std::string info(RedisConnection(address).run({"INFO"}).text());
    const auto field = [&](const std::string& name) {
      return std::stod(info.substr(info.find(name + ':') + name.size() + 1));
    };
    return {seconds, field("used_cpu_sys") + field("used_cpu_user"), field("total_net_input_bytes"),
            field("total_net_output_bytes")};
  }
};

/// Runs a campaign in a folder of its own, and notes the load of its queries. With `helped`, a one-thread worker joins
/// it.
CampaignResult run_workload(const Workload& workload, bool helped, std::vector<RedisLoad>& loads) {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("forsmith-benchmark-{}", ::getpid());
  const CampaignAddress address{{.socket = folder / "redis.sock"}, "benchmark"};
  std::jthread worker;
  const auto watch = [&](const CampaignResult& running) {
    if (loads.empty() || (running.phase == "query" && running.seconds > loads.back().seconds + 1))
      loads.push_back(RedisLoad::read(address.redis, running.seconds));
    if (!helped || worker.joinable()) return;
    worker = std::jthread([&] {
      set_thread_count(1);
      static_cast<void>(work_on({address}));
    });
  };
  CampaignResult result = Forge({.scheme = workload.scheme,
                                 .attack = workload.attack,
                                 .targets = made_up_targets(workload.targets),
                                 .folder = folder,
                                 .campaign = address.name,
                                 .seed = Bytes{2},
                                 .limits = workload.limits,
                                 .program = FORSMITH_PROGRAM,
                                 .progress = watch})
                              .run();
  std::filesystem::remove_all(folder);
  return result;
}

/// For messages of these lengths.
sphincs_plus::MessageCost message_cost(const Scheme& scheme, std::size_t head_bytes, std::size_t tail_bytes) {
  const auto& fors = dynamic_cast<const sphincs_plus::SphincsPlus&>(scheme);
  return fors.read_public_key(Bytes(scheme.sizes().public_key))
      .suite->message_cost({fors.frame({}).size() + head_bytes, tail_bytes}, fors.layout().bytes());
}

double try_rate(const CampaignResult& result) {
  return static_cast<double>(result.offline_trials) / result.search_seconds;
}

/// The rates of the phases, also as shares of the bare kernel's, which is timed before and after.
void campaign(benchmark::State& state, const Workload& workload) {
  const auto scheme = make_any_scheme(workload.scheme);
  const sphincs_plus::MessageCost query = message_cost(*scheme, 0, NumberedMessages::number_bytes);
  for ([[maybe_unused]] const auto iteration : state) {
    std::vector<RedisLoad> loads;
    double limit = sustained_calls_per_second(query.function, thread_count(), 1) / 2;
    const CampaignResult result = run_workload(workload, false, loads);
    limit += sustained_calls_per_second(query.function, thread_count(), 1) / 2;

    const double queries = state.counters["queries"] = static_cast<double>(result.queries) / result.query_seconds;
    state.counters["queries_of_limit"] = queries * static_cast<double>(query.prf_msg_calls + query.h_msg_calls) / limit;
    if (result.offline_trials > 0) {
      const auto calls = static_cast<double>(message_cost(*scheme, made_up_targets(1)[0].size(), 0).h_msg_calls);
      state.counters["tries"] = try_rate(result);
      state.counters["tries_of_limit"] = try_rate(result) * calls / limit;
    }
    for (const auto& [name, field] : {std::pair{"redis_cpu", &RedisLoad::cpu_seconds},
                                      {"redis_in", &RedisLoad::bytes_in},
                                      {"redis_out", &RedisLoad::bytes_out}}) {
      state.counters[name] =
          (loads.back().*field - loads.front().*field) / (loads.back().seconds - loads.front().seconds);
    }
  }
}

/// `share` is what a second one-thread worker gains in the search, over what a second core gains the bare kernel.
void second_worker(benchmark::State& state, const Workload& workload) {
  const auto scheme = make_any_scheme(workload.scheme);
  const HashFunction function = message_cost(*scheme, 0, 0).function;
  for ([[maybe_unused]] const auto iteration : state) {
    std::vector<RedisLoad> loads;
    set_thread_count(1);
    const double alone = try_rate(run_workload(workload, false, loads));
    const double kernel_gain = sustained_calls_per_second(function, 2, 1) / sustained_calls_per_second(function, 1, 1);
    const double worker_gain = try_rate(run_workload(workload, true, loads)) / alone;
    set_thread_count(0);
    state.counters = {{"kernel_gain", kernel_gain}, {"worker_gain", worker_gain}, {"share", worker_gain / kernel_gain}};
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
  // A sample of each phase. So hopeless a search is begun only if there is time for it.
  const auto sample = [](std::uint64_t queries, std::uint64_t tries) {
    return Limits{.max_queries = queries, .max_seconds = 1e300, .max_trials = tries};
  };
  for (const char* const scheme : {"slh-dsa-shake-128f:h=28,d=7", "slh-dsa-sha2-128f:h=28,d=7"})
    add({scheme, "grind", 1, sample(120'000'000, 100'000'000)});
  add({"slh-dsa-shake-128f:h=33,d=11", "grind", 1, {.max_seconds = 8}});
  benchmark::RegisterBenchmark("second_worker", second_worker,
                               Workload{"slh-dsa-shake-128f:h=28,d=7", "grind", 1, sample(1'000'000, 60'000'000)})
      ->Iterations(1)
      ->UseRealTime()
      ->Unit(benchmark::kSecond);
  return true;
}();

}  // namespace
}  // namespace forsmith::benchmarks
