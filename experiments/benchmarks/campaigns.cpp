// Whole campaigns, with a real oracle process and a durable Redis, against the limit that hashing sets.

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include <map>
#include <numeric>

#include "attack/campaign/forge.hpp"
#include "attack/campaign/worker.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/hashes/kernel_rate.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "support/parallel.hpp"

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

/// What is noted while a campaign runs.
class Readings {
 public:
  explicit Readings(const HashFunction& function) : function_(function) {}

  void take(const CampaignResult& running, const RedisAddress& redis) {
    // The machine's speed drifts within seconds, so the kernel is timed throughout, at about 1% of the campaign's time.
    if (running.phase.empty() || running.seconds < next_seconds_) return;
    next_seconds_ = running.seconds + 0.35;
    kernel_rates_[running.phase].push_back(kernel_calls_per_second(function_, std::chrono::milliseconds(2)));
    if (running.phase == "query") loads_.push_back(RedisLoad::read(redis, running.seconds));
  }

  /// The bare kernel's calls a second on one core, during a phase.
  [[nodiscard]] double kernel_rate(const std::string& phase) const {
    const std::vector<double>& rates = kernel_rates_.at(phase);
    return std::reduce(rates.begin(), rates.end()) / static_cast<double>(rates.size());
  }

  /// During the queries.
  [[nodiscard]] double redis_rate(double RedisLoad::* field) const {
    return (loads_.back().*field - loads_.front().*field) / (loads_.back().seconds - loads_.front().seconds);
  }

 private:
  HashFunction function_;
  double next_seconds_ = 0;
  std::map<std::string, std::vector<double>> kernel_rates_;
  std::vector<RedisLoad> loads_;
};

/// Runs a campaign in a folder of its own. With `helped`, a one-thread worker joins it.
CampaignResult run_workload(const Workload& workload, bool helped, Readings& readings) {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("forsmith-benchmark-{}", ::getpid());
  const CampaignAddress address{{.socket = folder / "redis.sock"}, "benchmark"};
  std::jthread worker;
  const auto watch = [&](const CampaignResult& running) {
    readings.take(running, address.redis);
    if (!helped || worker.joinable()) return;
    worker = std::jthread([&] {
      set_thread_count(1);
      static_cast<void>(join_campaign({.redis = address.redis, .campaign = address.name}));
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

/// The hashing that a scheme's queries and tries need.
class Costs {
 public:
  explicit Costs(const char* spec)
      : owned_(make_scheme(spec)),
        scheme_(&dynamic_cast<const sphincs_plus::SphincsPlus&>(*owned_)),
        key_(scheme_->read_public_key(Bytes(scheme_->sizes().public_key))) {}

  [[nodiscard]] HashFunction function() const { return of(0, 0).function; }
  [[nodiscard]] double query_calls() const {
    const sphincs_plus::MessageCost cost = of(0, NumberedMessages::number_bytes);
    return static_cast<double>(cost.prf_msg_calls + cost.h_msg_calls);
  }
  [[nodiscard]] double try_calls() const {
    return static_cast<double>(of(made_up_targets(1)[0].size(), 0).h_msg_calls);
  }

 private:
  [[nodiscard]] sphincs_plus::MessageCost of(std::size_t head_bytes, std::size_t tail_bytes) const {
    return key_.suite->message_cost({scheme_->frame({}).size() + head_bytes, tail_bytes}, scheme_->layout().bytes());
  }

  std::unique_ptr<Scheme> owned_;
  const sphincs_plus::SphincsPlus* scheme_;
  sphincs_plus::PublicKey key_;
};

double try_rate(const CampaignResult& result) {
  return static_cast<double>(result.offline_trials) / result.search_seconds;
}

/// The rates of the phases, also as shares of the bare kernel's, on every core.
void campaign(benchmark::State& state, const Workload& workload) {
  const Costs costs(workload.scheme);
  for ([[maybe_unused]] const auto iteration : state) {
    Readings readings(costs.function());
    const CampaignResult result = run_workload(workload, false, readings);
    const auto limit = [&](const char* phase) { return thread_count() * readings.kernel_rate(phase); };

    const double queries = state.counters["queries"] = static_cast<double>(result.queries) / result.query_seconds;
    state.counters["queries_of_limit"] = queries * costs.query_calls() / limit("query");
    if (result.offline_trials > 0) {
      state.counters["tries"] = try_rate(result);
      state.counters["tries_of_limit"] = try_rate(result) * costs.try_calls() / limit("search");
    }
    for (const auto& [name, field] : {std::pair{"redis_cpu", &RedisLoad::cpu_seconds},
                                      {"redis_in", &RedisLoad::bytes_in},
                                      {"redis_out", &RedisLoad::bytes_out}}) {
      state.counters[name] = readings.redis_rate(field);
    }
  }
}

/// What a second one-thread worker gains in the search. The bare kernel can gain at most 2.
void second_worker(benchmark::State& state, const Workload& workload) {
  const Costs costs(workload.scheme);
  const auto rate = [&](bool helped) {
    Readings unused(costs.function());
    return try_rate(run_workload(workload, helped, unused));
  };
  set_thread_count(1);
  for ([[maybe_unused]] const auto iteration : state) state.counters["gain"] = rate(true) / rate(false);
  set_thread_count(0);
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
    add({scheme, "grind", 1, sample(120'000'000, 200'000'000)});
  add({"sphincs+-haraka-128f:h=28,d=7", "grind", 1, sample(400'000'000, 600'000'000)});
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
