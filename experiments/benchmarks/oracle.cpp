// What an oracle needs to start and to sign, once its ledger holds very many different messages.

#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <random>
#include <set>

#include "oracle/client.hpp"
#include "oracle/ledger/database.hpp"
#include "oracle/state.hpp"
#include "schemes/catalogue.hpp"
#include "support/process.hpp"
#include "support/scratch_folder.hpp"

namespace forsmith::benchmarks {
namespace {

constexpr const char* long_ledger_scheme = "slh-dsa-shake-128f:h=2,d=1,k=6,a=3,w=4";
constexpr std::uint64_t long_ledger_samples = 4096;

/// No two share a label, so each takes a range of its own.
Bytes unrelated_message(std::uint64_t number) { return to_bytes(fmt::format("{} and a fixed end", number)); }

/// Writes the state of an oracle that has signed so many unrelated messages. Signing them one by one would take hours
/// of disk flushes, so the ledger is written in order, as a migration writes it. The first `long_ledger_samples`
/// messages are real. For the others, random bytes spread evenly over all values stand for the hashes of the labels.
void write_long_ledger(const std::filesystem::path& folder, std::uint64_t messages) {
  const auto scheme = make_scheme(long_ledger_scheme);
  const std::string terms = oracle::State(*scheme, {.budget = 1U << 30U, .folder = folder}).terms().encode();
  const auto by_label = [](const auto& left, const auto& right) { return left.label < right.label; };
  std::set<oracle::MessageRange, decltype(by_label)> real;
  while (real.size() < long_ledger_samples) real.insert(oracle::MessageRange::of(unrelated_message(real.size())));
  std::mt19937_64 random(1);
  std::uint64_t made_up = messages - long_ledger_samples;
  const std::uint64_t step = UINT64_MAX / (made_up + 1);
  std::uint64_t top = step;
  oracle::DatabaseStore::create(folder, terms, messages, [&]() -> std::optional<oracle::MessageRange> {
    if (!real.empty() && (made_up == 0 || load_big_endian(real.begin()->label.data(), 8) < top)) {
      return real.extract(real.begin()).value();
    }
    if (made_up == 0) return std::nullopt;
    --made_up;
    const std::uint64_t number = random() % NumberedMessages::numbers_per_label;
    oracle::MessageRange range{{}, number, number + 1};
    store_big_endian(std::exchange(top, top + step), range.label.data(), 8);
    for (std::size_t at = 8; at < range.label.size(); at += 8) store_big_endian(random(), &range.label[at], 8);
    return range;
  });
  // The oracle starts with none of the file in the page cache.
  ::posix_fadvise(open_for_reading(oracle::DatabaseStore::file_in(folder)).get(), 0, 0, POSIX_FADV_DONTNEED);
}

double peak_resident_megabytes(pid_t process) {
  std::ifstream status(fmt::format("/proc/{}/status", process));
  for (std::string word; status >> word && word != "VmHWM:";) continue;
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024 / 1e6;
}

void oracle_with_long_ledger(benchmark::State& state) {
  constexpr std::uint64_t new_messages = 16384;
  const std::uint64_t messages = std::uint64_t{1} << state.range(0);
  const ScratchFolder scratch;
  const std::filesystem::path folder = scratch.path() / "state";
  const auto seconds_since = [](Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
  };
  write_long_ledger(folder, messages);
  while (state.KeepRunning()) {
    const auto started = Clock::now();
    ChildProcess server(
        {.command = {FORSMITH_PROGRAM, "oracle", long_ledger_scheme, "--listen", "127.0.0.1:0", "--state", folder}});
    const std::string line = server.read_line(started + std::chrono::minutes(5)).value();
    oracle::Client client(oracle::parse_endpoint(line.substr(line.rfind(' '))));
    state.counters["start_seconds"] = seconds_since(started);
    const auto signing = Clock::now();
    for (std::uint64_t number = 0; number < long_ledger_samples + new_messages; ++number) {
      benchmark::DoNotOptimize(client.sign(unrelated_message(number)));
    }
    state.counters["signatures_per_second"] = (long_ledger_samples + new_messages) / seconds_since(signing);
    state.counters["peak_MB"] = peak_resident_megabytes(server.id());
    state.counters["disk_MB"] = static_cast<double>(file_size(oracle::DatabaseStore::file_in(folder))) / 1e6;
    if (client.info().queries != messages + new_messages) state.SkipWithError("the oracle miscounted");
  }
}

BENCHMARK(oracle_with_long_ledger)->ArgName("log2_messages")->Arg(15)->Arg(25)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace forsmith::benchmarks
