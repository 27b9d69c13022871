// What `audit` costs beyond verifying the same signatures from memory.

#include "analysis/audit/audit.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <ctime>

#include "schemes/catalogue.hpp"
#include "support/parallel.hpp"

namespace forsmith::benchmarks {
namespace {

/// The shortest of several runs. Processor time does not depend on what else the machine is doing.
struct ShortestRun {
  double wall = 1e9;
  double processor = 1e9;

  void time(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t ticks = std::clock();
    work();
    processor = std::min(processor, static_cast<double>(std::clock() - ticks));
    wall = std::min(wall, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
};

Bytes message_number(std::size_t number) { return to_bytes(std::to_string(number)); }

/// `row` takes the message and the signature in hex.
void audit_against_verifier(benchmark::State& state, const char* spec, const char* row) {
  // A repeated record is less work than a new one, so all differ.
  constexpr std::size_t records = 1024;
  const auto scheme = make_scheme(spec);
  const KeyPair keys = scheme->generate_random();
  std::vector<Bytes> signatures;
  signatures.reserve(records);
  for (std::size_t i = 0; i < records; ++i)
    signatures.push_back(scheme->signer(keys.secret_key)->sign(message_number(i)));
  std::string capture;
  for (std::size_t i = 0; i < records; ++i)
    capture += fmt::format(fmt::runtime(row), to_hex(message_number(i)), to_hex(signatures[i]));
  const std::filesystem::path file =
      std::filesystem::temp_directory_path() / fmt::format("forsmith-capture-{}", ::getpid());
  write_text_file(file, capture);

  const auto verify = [&](std::size_t i) {
    benchmark::DoNotOptimize(scheme->verify(keys.public_key, message_number(i), signatures[i]));
  };
  ShortestRun verifying;
  ShortestRun auditing;
  for ([[maybe_unused]] const auto iteration : state) {
    verifying.time([&] { parallel_for(records, verify); });
    auditing.time([&] { benchmark::DoNotOptimize(audit(*scheme, keys.public_key, {file})); });
  }
  std::filesystem::remove(file);
  state.counters["of_verifier"] = verifying.wall / auditing.wall;
  state.counters["of_verifier_cpu"] = verifying.processor / auditing.processor;
}

BENCHMARK_CAPTURE(audit_against_verifier, shake_csv, "slh-dsa-shake-128f", "{},{}\n")->Iterations(3);
BENCHMARK_CAPTURE(audit_against_verifier, sha2_csv, "slh-dsa-sha2-128f", "{},{}\n")->Iterations(3);
BENCHMARK_CAPTURE(audit_against_verifier, sha2_json, "slh-dsa-sha2-128f",
                  "{{\"message\":\"{}\",\"signature\":\"{}\"}}\n")
    ->Iterations(3);

}  // namespace
}  // namespace forsmith::benchmarks
