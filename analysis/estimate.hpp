#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/cost/hash_counts.hpp"
#include "analysis/cost/horst.hpp"
#include "analysis/margin.hpp"

namespace forsmith {

/// How much a key signs: a count, or a rate for a time. Signers that share the key add up.
struct Usage {
  std::optional<double> count{};
  std::optional<double> rate{};
  std::optional<double> lifetime_seconds{};
  double signers = 1;

  /// To the nearest whole number. Throws InputError unless it is given, and from 1 to `Margin::most_signatures`.
  [[nodiscard]] double signatures() const;
};

struct AttackEstimate {
  std::string name;
  std::string assumption;
  /// -log2 of the chance of one try against the signatures issued. For `splice`, of its one fixed try.
  double bits = 0;
  /// What a forger pays who may ask for as many signatures as suit it. Nothing for a bound that is not run.
  std::optional<double> queries{};
  std::optional<double> tries{};
  std::optional<double> hashes{};
  /// log2 of `hashes`. It stays finite where they overflow.
  std::optional<double> log2_hashes{};
};

/// One bound, after the signatures issued.
struct BoundEstimate {
  std::string name;
  double bits = 0;
  double quantum_bits = 0;
  std::string assumption{};
  std::string source{};
};

struct Lifetime {
  /// Until security falls below the level. Infinite if it never does.
  double seconds_until_below = 0;
  /// ePrint 2021/1298 takes a key to be safe for 2^h signatures.
  std::optional<double> life_expectancy_seconds{};
  double bits_at_life_expectancy = 0;
};

/// Where the two measures of security fall to a level, as log2 of the signatures issued.
struct Crossing {
  double bits = 0;
  double subset = 0;
  double security = 0;
};

struct Estimate {
  static constexpr std::array<double, 5> levels = {128, 112, 100, 80, 64};

  std::string scheme;
  double signatures = 0;
  std::optional<FewTimeShape> shape{};
  std::optional<double> subset_bits{};
  double generic_bits = 0;
  double security_bits = 0;
  std::string limited_by{};
  /// The required bits, or else `Margin::level`.
  double level = 0;
  double signatures_until_below = 0;
  Sizes sizes{};
  std::optional<HashCounts> hashes{};
  std::vector<Crossing> crossings{};
  std::vector<AttackEstimate> attacks{};
  std::vector<HorstUse> by_uses{};
  std::optional<Lifetime> lifetime{};
  /// As in `FewTimeAnalysis`.
  std::string subset_scope{};
  /// `security_bits` is the least of their bits.
  std::vector<BoundEstimate> bounds{};
  /// These two are as in `Analysis`.
  std::vector<std::string> caveats{};
  DesignersClaim claim{};
  std::optional<PrimitiveCounts> calls{};
  SignerTraits signer{};

  /// The least of the bounds' own quantum figures; a heuristic, like the rest.
  [[nodiscard]] double quantum_bits() const;
  /// Of the attacks that can be run, the one with the fewest hashes. Throws InputError if none is known.
  [[nodiscard]] const AttackEstimate& cheapest_campaign() const;
};

[[nodiscard]] Estimate estimate(const Scheme& scheme, const Usage& usage, std::optional<double> required_bits = {},
                                bool may_hedge = true);
[[nodiscard]] Estimate estimate(const Scheme& scheme, const Usage& usage, std::optional<double> required_bits,
                                const SignerTraits& signer);

}  // namespace forsmith
