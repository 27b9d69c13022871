// The bare kernels, which set the limit for all else, and what a second thread gains on them and on signing.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <ctime>

#include "schemes/catalogue.hpp"
#include "schemes/hashes/ascon.hpp"
#include "schemes/hashes/haraka.hpp"
#include "schemes/hashes/kernel_rate.hpp"
#include "schemes/hashes/sha2.hpp"
#include "schemes/hashes/shake.hpp"
#include "schemes/hashes/skinny.hpp"
#include "support/parallel.hpp"

namespace forsmith::benchmarks {
namespace {

using WallClock = std::chrono::steady_clock;

double seconds_since(WallClock::time_point start) {
  return std::chrono::duration<double>(WallClock::now() - start).count();
}

/// Calls of the bare kernel a second, on so many threads together.
double sustained_calls_per_second(const HashFunction& function, unsigned threads, double seconds) {
  // Each thread measures by its own processor time, which is scaled by the share of real time that it was given.
  std::atomic<double> total = 0;
  const unsigned usual = thread_count();
  set_thread_count(threads);
  parallel_for(threads, [&](std::size_t /*thread*/) {
    const auto start = WallClock::now();
    const double rate = kernel_calls_per_second(function, std::chrono::duration<double>(seconds));
    total += rate * std::min(1.0, seconds / seconds_since(start));
  });
  set_thread_count(usual);
  return total;
}

void bare_kernel(benchmark::State& state, const HashFunction& function) {
  for ([[maybe_unused]] const auto iteration : state)
    state.counters["ns_a_call"] = 1e9 / sustained_calls_per_second(function, 1, 0.2);
}

/// `share` is signing's gain from a second thread over the kernel's. Each rate is the best of alternating rounds.
void second_thread(benchmark::State& state, const char* spec, const HashFunction& function) {
  const auto scheme = make_scheme(spec);
  const auto signer = scheme->signer(scheme->generate_random().secret_key);
  std::array<double, 2> kernel{};
  std::array<double, 2> signing{};
  for ([[maybe_unused]] const auto iteration : state) {
    for (unsigned threads = 1; threads <= 2; ++threads) {
      kernel.at(threads - 1) = std::max(kernel.at(threads - 1), sustained_calls_per_second(function, threads, 0.1));
      set_thread_count(threads);
      double signatures = 0;
      const auto start = WallClock::now();
      for (; seconds_since(start) < 0.1; ++signatures) benchmark::DoNotOptimize(signer->sign({}));
      signing.at(threads - 1) = std::max(signing.at(threads - 1), signatures / seconds_since(start));
    }
  }
  set_thread_count(0);
  state.counters["kernel_gain"] = kernel[1] / kernel[0];
  state.counters["signing_gain"] = signing[1] / signing[0];
  state.counters["share"] = state.counters["signing_gain"] / state.counters["kernel_gain"];
}

[[maybe_unused]] const bool kernels_are_registered = []() noexcept {
  using Function = HashFunction (*)(Backend);
  for (const auto& [name, function, backends] :
       {std::tuple<const char*, Function, std::vector<Backend>>{"shake", shake256, shake_backends()},
        {"sha2", sha256, sha2_backends()},
        {"haraka", haraka512, haraka_backends()},
        {"ascon", ascon_hash, ascon_backends()},
        {"skinny", skinny_hash, skinny_backends()}}) {
    for (const Backend backend : backends) {
      benchmark::RegisterBenchmark(fmt::format("kernel/{}/{}", name, backend_name(backend)).c_str(), bare_kernel,
                                   function(backend))
          ->Iterations(1);
    }
  }
  for (const auto& [spec, function] : {std::pair<const char*, Function>{"slh-dsa-shake-128s", shake256},
                                       {"slh-dsa-sha2-128s", sha256},
                                       {"sphincs+-haraka-128s", haraka512},
                                       {"picnic-l5-fs", shake256}}) {
    benchmark::RegisterBenchmark(fmt::format("second_thread/{}", spec).c_str(), second_thread, spec,
                                 function(Backend::fastest))
        ->Iterations(6);
  }
  return true;
}();

}  // namespace

}  // namespace forsmith::benchmarks

BENCHMARK_MAIN();
