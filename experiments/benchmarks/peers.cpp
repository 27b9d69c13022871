// Our speed against other code, on one thread. FORSMITH_PEERS names a file with a line for each comparison:
//
//     SCHEME LIBRARY [SYMBOL-PREFIX]
//
// The library has the NIST signature API, and must pass the same checks as for `oracle --signer`.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <chrono>
#include <ctime>
#include <fstream>
#include <sstream>

#include "oracle/library_scheme.hpp"
#include "oracle/protocol.hpp"
#include "schemes/catalogue.hpp"
#include "support/parallel.hpp"

namespace forsmith::benchmarks {
namespace {

using MakeScheme = std::function<std::unique_ptr<Scheme>()>;

struct Sample {
  KeyPair keys;
  Bytes message;
  Bytes signature;
};

/// The least time of each operation, and its mean processor time. Nothing is kept from one operation to the next.
class Contender {
 public:
  Contender(std::unique_ptr<Scheme> scheme, bool is_library) : scheme_(std::move(scheme)), is_library_(is_library) {}

  [[nodiscard]] Sample new_sample() const {
    Sample sample{scheme_->generate_random(), random_bytes(32), {}};
    sample.signature = scheme_->signer(sample.keys.secret_key)->sign(sample.message);
    return sample;
  }

  void take_turn(const Sample& sample) {
    // A library's signer holds only the key, but making one checks that key with our code.
    const Bytes& secret_key = sample.keys.secret_key;
    const auto ready = is_library_ ? scheme_->signer(secret_key) : nullptr;
    time(0, [&] { benchmark::DoNotOptimize(scheme_->generate_random()); });
    time(1, [&] {
      benchmark::DoNotOptimize(ready ? ready->sign(sample.message) : scheme_->signer(secret_key)->sign(sample.message));
    });
    time(2, [&] {
      if (!scheme_->verify(sample.keys.public_key, sample.message, sample.signature))
        throw std::runtime_error("a signature was rejected");
    });
  }

  [[nodiscard]] std::string name() const { return scheme_->name(); }
  [[nodiscard]] double seconds(std::size_t operation) const { return least_.at(operation); }
  /// Fairer than the least time if the work varies, as a search for a counter does, or if the machine is busy.
  [[nodiscard]] double mean_ticks(std::size_t operation) const { return ticks_.at(operation) / runs_.at(operation); }

 private:
  void time(std::size_t operation, const std::function<void()>& work) {
    using Seconds = std::chrono::duration<double>;
    const std::clock_t first_tick = std::clock();
    for (Seconds total{}; total < Seconds(0.02); ++runs_.at(operation)) {
      const auto start = std::chrono::steady_clock::now();
      work();
      const Seconds spent = std::chrono::steady_clock::now() - start;
      least_.at(operation) = std::min(least_.at(operation), spent.count());
      total += spent;
    }
    ticks_.at(operation) += static_cast<double>(std::clock() - first_tick);
  }

  std::unique_ptr<Scheme> scheme_;
  bool is_library_;
  std::array<double, 3> least_{1e9, 1e9, 1e9};
  std::array<double, 3> ticks_{};
  std::array<double, 3> runs_{};
};

/// Each counter is the other's time over ours.
void compare(benchmark::State& state, const std::string& spec, const MakeScheme& make_other, bool is_library) {
  set_thread_count(1);
  Contender ours(make_scheme(spec), false);
  Contender other(make_other(), is_library);
  for ([[maybe_unused]] const auto iteration : state) {
    // Some signatures are quicker to verify than others, so both get the same where they can.
    const Sample sample = ours.new_sample();
    ours.take_turn(sample);
    other.take_turn(other.name() == ours.name() ? sample : other.new_sample());
  }
  set_thread_count(0);
  for (const auto& [operation, name] : {std::pair{0U, "keygen"}, {1U, "sign"}, {2U, "verify"}})
    state.counters[name] = other.seconds(operation) / ours.seconds(operation);
  state.counters["mean_sign"] = other.mean_ticks(1) / ours.mean_ticks(1);
  state.counters["our_sign_ms"] = 1e3 * ours.seconds(1);
}

void add_comparison(const std::string& spec, const std::string& other, const MakeScheme& make_other,
                    bool is_library = false) {
  const bool searches_counters = spec.starts_with("sphincs+c");
  const int turns = (spec.find("128s") == std::string::npos ? 12 : 6) * (searches_counters ? 3 : 1);
  benchmark::RegisterBenchmark(fmt::format("peer/{}/{}", spec, other).c_str(), compare, spec, make_other, is_library)
      ->Iterations(spec == "sphincs+-skinny-128s" ? 1 : turns)
      ->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool peers_are_registered = []() noexcept {
  for (const std::string spec :
       {"sphincs+-ascon-128f", "sphincs+-ascon-128s", "sphincs+-skinny-128f", "sphincs+-skinny-128s"}) {
    add_comparison(spec, "portable", [spec] { return make_scheme(spec, Backend::portable); });
  }
  add_comparison("sphincs-simpira", "sphincs-256", [] { return make_scheme("sphincs-256"); });
  for (const char* const patch : {"pk-index", "extra-tree"}) {
    add_comparison("slh-dsa-shake-128f", patch,
                   [patch] { return make_scheme(fmt::format("slh-dsa-shake-128f:mitigation={}", patch)); });
  }
  std::ifstream list(oracle::environment_value("FORSMITH_PEERS"));
  for (std::string line; std::getline(list, line);) {
    std::string spec;
    std::string library;
    std::string prefix;
    std::istringstream(line) >> spec >> library >> prefix;
    if (library.empty()) continue;
    add_comparison(
        spec, std::filesystem::path(library).stem(),
        [=] { return oracle::load_library_scheme(make_scheme(spec), library, prefix); }, true);
  }
  return true;
}();

}  // namespace
}  // namespace forsmith::benchmarks
