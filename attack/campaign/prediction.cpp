#include "attack/campaign/prediction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <limits>

#include "analysis/few_time_key.hpp"
#include "support/quantity.hpp"

namespace forsmith {

double measure_try_seconds(const Attack& attack) {
  using Seconds = std::chrono::duration<double>;
  constexpr Seconds round{0.002};
  // The best of a few rounds, since another process can only slow one down.
  double best = std::numeric_limits<double>::infinity();
  std::uint64_t count = 512;
  for (int rounds = 0; rounds < 3; ++rounds) {
    const auto began = std::chrono::steady_clock::now();
    std::uint64_t tries = 0;
    Seconds spent{};
    for (; spent < round; spent = std::chrono::steady_clock::now() - began) {
      tries += attack.rehearse({tries, count});
      if (spent < round / 8) count = std::min<std::uint64_t>(2 * count, 8192);
    }
    best = std::min(best, spent.count() / static_cast<double>(tries));
  }
  return best;
}

double measure_try_seconds(const Scheme& scheme, const AttackKind& kind) {
  // Any bytes are a public key of a hypertree scheme, where making a real one can take minutes.
  const Bytes public_key =
      has_few_time_keys(scheme) ? Bytes(scheme.sizes().public_key) : scheme.generate_random().public_key;
  return measure_try_seconds(*kind.make({.scheme = &scheme, .public_key = public_key, .targets = {Bytes(9)}}));
}

Prediction predict(const Forecast& forecast, double try_seconds, unsigned threads) {
  const auto seconds = [&](double queries, double tries) {
    return forecast.cost_of(queries, tries) * try_seconds / threads;
  };
  return {.forecast = forecast,
          .try_seconds = try_seconds,
          .threads = threads,
          .seconds = seconds(forecast.queries, forecast.tries),
          .seconds_low = seconds(forecast.queries_low, forecast.tries_low),
          .seconds_high = seconds(forecast.queries_high, forecast.tries_high),
          .signer_seconds = forecast.queries * forecast.signature_cost * try_seconds};
}

Forecast forecast_within_memory(const Scheme& scheme, const AttackKind& kind, const AttackSetting& setting) {
  const Forecast forecast = kind.model(scheme, setting)->forecast(1);
  if (forecast.least_memory_bytes > setting.memory_bytes) {
    throw InputError(fmt::format("--memory is {}, but this campaign's record of revealed leaves takes {}",
                                 format_size(setting.memory_bytes), format_size(forecast.least_memory_bytes)));
  }
  return forecast;
}

}  // namespace forsmith
