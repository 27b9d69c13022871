#pragma once

#include <algorithm>
#include <cmath>

#include "analysis/family.hpp"
#include "schemes/picnic/picnic.hpp"

// Each attack on Picnic is a run of independent tries. Its model is the chance that a try succeeds, and its hashes.

namespace forsmith::picnic {

struct KeyOnlyModel {
  static constexpr AttackFacts facts = {
      .name = "key-only", .assumption = "the forger has the public key", .source = "the challenge depends on no view"};

  static double success(const Parameters& /*set*/) { return 1; }
  /// A try is one signature. Each repetition takes four hashes for each party, and a chain.
  static double try_hashes(const Parameters& set) {
    return set.repetitions * (4.0 * parties + WotsParameters::chain_steps);
  }
};

struct CheatModel {
  static constexpr AttackFacts facts = {
      .name = "cheat",
      .assumption = "the forger has the public key, and answers two challenges in three",
      .source = "the soundness error of ZKBoo, ePrint 2016/163"};

  /// The repetitions that a try may change, each in 16 ways. There are enough for 2^12 times the expected tries.
  static unsigned mixed_repetitions(const Parameters& set) {
    return std::min({set.repetitions, set.repetitions / 6 + 4, 14U});
  }
  /// The soundness error of ZKBoo (ePrint 2016/163): 2/3 for each repetition.
  static double success(const Parameters& set) { return std::pow(2.0 / parties, set.repetitions); }
  /// A try hashes the challenge's input from the first repetition that it changed, a SHAKE block at a time.
  static double try_hashes(const Parameters& set) {
    const std::size_t rate = set.seed_bytes == 16 ? 168 : 136;
    const std::size_t committed = parties * set.digest_bytes() + 2 * set.unruh_bytes(0) + set.unruh_bytes(2);
    const std::size_t outputs = mixed_repetitions(set) * parties * set.block_bytes();
    return static_cast<double>(divide_up(outputs + set.repetitions * committed, rate) + 1);
  }
};

struct InvertModel {
  static constexpr AttackFacts facts = {.name = "invert",
                                        .assumption = "the forger has the public key",
                                        .source = "the cipher is nearly affine; measured"};

  /// Measured over random keys; a test holds it.
  static double success(const Parameters& /*set*/) { return 0.5; }
  /// Solving and checking take about as long as this many hashes.
  static double try_hashes(const Parameters& /*set*/) { return 2000; }
};

template <class Model>
[[nodiscard]] Forecast offline_forecast(const Parameters& set, const AttackSetting& setting) {
  // The chance may be too small for a double.
  Forecast forecast = plan_tries(std::max(Model::success(set), 0x1p-1000), static_cast<double>(setting.targets));
  forecast.try_hashes = Model::try_hashes(set);
  return forecast;
}

}  // namespace forsmith::picnic
