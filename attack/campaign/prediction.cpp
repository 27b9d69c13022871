#include "attack/campaign/prediction.hpp"

#include <algorithm>
#include <chrono>
#include <limits>

#include "analysis/family.hpp"
#include "analysis/few_time_key.hpp"
#include "attack/campaign/decision.hpp"
#include "attack/campaign/memory.hpp"
#include "support/parallel.hpp"

namespace forsmith {
namespace {

Bytes any_public_key(const Scheme& scheme) {
  // Any bytes are a public key of a hypertree scheme, where making a real one can take minutes.
  return has_few_time_keys(scheme) ? Bytes(scheme.sizes().public_key) : scheme.generate_random().public_key;
}

double key_seconds(const Scheme& scheme, double hash_seconds) {
  const std::optional<HashCounts> hashes = analyse(scheme).hashes;
  // The oracle makes the key, and then computes its root again to check it.
  return hashes ? 2 * hashes->keygen * hash_seconds / thread_count() : 0;
}

/// The forger and the oracle each verify a forgery, and then it is stored. The cost of storing is an allowance for an
/// ordinary disk: a round trip and two files for each forgery, and its bytes in Redis, in a file and in hex.
double seconds_to_keep_a_forgery(const Scheme& scheme) {
  constexpr double seconds_each = 2e-4;
  constexpr double bytes_per_second = 4e7;
  const Sizes sizes = scheme.sizes();
  // A hypertree's verifier does all its work before it finds that a signature is wrong.
  const Bytes public_key = any_public_key(scheme);
  const Bytes signature(sizes.signature);
  const auto began = std::chrono::steady_clock::now();
  static_cast<void>(scheme.verify(public_key, Bytes(), signature));
  const std::chrono::duration<double> verifying = std::chrono::steady_clock::now() - began;
  return 2 * verifying.count() + seconds_each + static_cast<double>(sizes.signature) / bytes_per_second;
}

}  // namespace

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
      if (spent < round / 8) count = std::min<std::uint64_t>(2 * count, 32'768);
    }
    best = std::min(best, spent.count() / static_cast<double>(tries));
  }
  return best;
}

double measure_try_seconds(const Scheme& scheme, const AttackKind& kind, unsigned watched_bits) {
  return measure_try_seconds(*kind.make(
      {.scheme = &scheme, .public_key = any_public_key(scheme), .targets = {Bytes(9)}, .watched_bits = watched_bits}));
}

Prediction predict(const Forecast& forecast, double try_seconds, unsigned threads, DeviceGain gain) {
  const auto seconds = [&](double queries, double tries) {
    return forecast.cost_of(queries / gain.queries, tries / gain.tries) * try_seconds / threads;
  };
  return {.forecast = forecast.as_reported(),
          .try_seconds = try_seconds,
          .threads = threads,
          .seconds = seconds(forecast.queries, forecast.tries),
          .seconds_low = seconds(forecast.queries_low, forecast.tries_low),
          .seconds_high = seconds(forecast.queries_high, forecast.tries_high),
          .signer_seconds = forecast.as_reported().queries * forecast.signature_cost * try_seconds,
          .gain = gain};
}

Prediction predict_campaign(const Scheme& scheme, const Definition& definition, const ForgeRequest& request) {
  // Looking for a GPU takes a moment, which only a longer campaign wins back.
  constexpr double seconds_worth_a_device = 10;
  const AttackSetting setting = campaign_setting(scheme, definition, request);
  Forecast forecast = forecast_campaign(scheme, definition, setting, request.limits);
  const double try_seconds = measure_try_seconds(scheme, find_attack(definition.attack, scheme), forecast.watched_bits);
  if (predict(forecast, try_seconds, thread_count()).seconds > seconds_worth_a_device) request.engine.wake();
  Definition planned = definition;
  planned.watched_bits = forecast.watched_bits;
  const DeviceGain gain = measure_device_gain(scheme, planned, request, try_seconds);
  if (gain.dearness() != 1) forecast = forecast_campaign(scheme, definition, setting, request.limits, gain.dearness());
  Prediction prediction = predict(forecast, try_seconds, thread_count(), gain);
  if (request.has_private_oracle() && !request.signer.has_own_key())
    prediction.key_seconds = key_seconds(scheme, try_seconds / forecast.try_hashes);
  prediction.forgery_seconds = static_cast<double>(definition.targets.size()) * seconds_to_keep_a_forgery(scheme);
  // After a search, one thread fetches the parts of the forgeries.
  const double unshared = forecast.searches() ? forecast.fetch_cost * try_seconds * (1 - 1.0 / prediction.threads) : 0;
  for (double* const seconds : {&prediction.seconds, &prediction.seconds_low, &prediction.seconds_high}) {
    *seconds += prediction.key_seconds + prediction.forgery_seconds + unshared;
  }
  return prediction;
}

StopReason predict_stop(const Prediction& prediction, std::size_t targets, const Limits& limits) {
  const Forecast& forecast = prediction.forecast;
  const double allowed = limits.max_queries ? static_cast<double>(*limits.max_queries) : 0;
  // A plan with a search stays within the limit on queries, and makes up for it with tries.
  const bool is_limited = limits.max_queries && forecast.queries >= allowed;
  if (is_limited && !forecast.searches()) return {.cause = StopCause::query_limit, .queries = allowed};

  const auto count = static_cast<double>(targets);
  const double search_seconds = prediction.search_seconds(forecast.tries);
  const bool has_limit = limits.max_queries || limits.max_seconds;
  if (has_limit && !is_search_feasible(search_seconds / count, count, limits)) {
    return {.cause = StopCause::search_too_long,
            .queries_ended_by = is_limited ? StopCause::query_limit : StopCause::none,
            .queries = is_limited ? allowed : 0,
            .tries = forecast.tries,
            .seconds = search_seconds};
  }
  if (!has_limit && prediction.seconds > longest_unasked_seconds) {
    return {.cause = StopCause::run_too_long, .seconds = prediction.seconds};
  }
  if (limits.max_seconds && prediction.seconds > *limits.max_seconds) {
    return {.cause = StopCause::time_limit, .seconds = *limits.max_seconds};
  }
  const double possible = std::min(forecast.most_tries, static_cast<double>(most_numbers));
  if ((forecast.searches() && forecast.tries / count > possible) ||
      (limits.max_trials && forecast.tries > static_cast<double>(*limits.max_trials))) {
    return {.cause = StopCause::tries_spent};
  }
  return {};
}

}  // namespace forsmith
