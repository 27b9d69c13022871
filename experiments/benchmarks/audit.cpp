// What `audit` costs beyond verifying the same signatures from memory.

#include "analysis/audit/audit.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "schemes/catalogue.hpp"
#include "support/parallel.hpp"

namespace forsmith::benchmarks {
namespace {

double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// `row` takes the message and the signature in hex.
void audit_against_verifier(benchmark::State& state, const char* spec, const char* row) {
  // Repeats are verified like any other record, so a few signatures serve.
  constexpr std::size_t distinct = 16;
  constexpr std::size_t records = 2048;
  const auto scheme = make_scheme(spec);
  const KeyPair keys = scheme->generate_random();
  std::vector<Bytes> signatures;
  signatures.reserve(distinct);
  for (std::size_t i = 0; i < distinct; ++i) signatures.push_back(scheme->signer(keys.secret_key)->sign(Bytes(i)));
  std::string capture;
  for (std::size_t i = 0; i < records; ++i)
    capture += fmt::format(fmt::runtime(row), to_hex(Bytes(i % distinct)), to_hex(signatures[i % distinct]));
  const std::filesystem::path file =
      std::filesystem::temp_directory_path() / fmt::format("forsmith-capture-{}", ::getpid());
  write_text_file(file, capture);

  const auto verify = [&](std::size_t i) {
    benchmark::DoNotOptimize(scheme->verify(keys.public_key, Bytes(i % distinct), signatures[i % distinct]));
  };
  double verifying = 1e9;
  double auditing = 1e9;
  for ([[maybe_unused]] const auto iteration : state) {
    verifying = std::min(verifying, seconds_for([&] { parallel_for(records, verify); }));
    auditing =
        std::min(auditing, seconds_for([&] { benchmark::DoNotOptimize(audit(*scheme, keys.public_key, {file})); }));
  }
  std::filesystem::remove(file);
  state.counters["of_verifier"] = verifying / auditing;
}

BENCHMARK_CAPTURE(audit_against_verifier, shake_csv, "slh-dsa-shake-128f", "{},{}\n")->Iterations(3);
BENCHMARK_CAPTURE(audit_against_verifier, sha2_csv, "slh-dsa-sha2-128f", "{},{}\n")->Iterations(3);
BENCHMARK_CAPTURE(audit_against_verifier, sha2_json, "slh-dsa-sha2-128f",
                  "{{\"message\":\"{}\",\"signature\":\"{}\"}}\n")
    ->Iterations(3);

}  // namespace
}  // namespace forsmith::benchmarks
