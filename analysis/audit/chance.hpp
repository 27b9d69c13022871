#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "support/bytes.hpp"

namespace forsmith {

/// How often one statistical test may accuse a sound signer. An audit has fewer than ten, so it does so less than once
/// in 100,000 runs.
constexpr double false_alarm_rate = 1e-6;

/// Stands for a longer value in the audit's tables.
[[nodiscard]] inline std::uint64_t fingerprint_of(ByteView bytes) {
  return std::hash<std::string_view>()(as_text(bytes));
}

/// The chance that two random values of so many bytes have one fingerprint.
[[nodiscard]] double chance_of_equal_fingerprints(std::size_t bytes);

/// Whether so many rare events are too many for chance, which gives `mean` of them. It uses the Poisson tail, which
/// lies above the binomial one. The same test made `tests` times shares one `false_alarm_rate`.
[[nodiscard]] bool is_beyond_chance(std::uint64_t events, double mean, double tests = 1);

/// How many of `cells` are hit by so many uniform draws, on average.
[[nodiscard]] double expected_cells_hit(double cells, double draws);
/// Whether uniform draws would hit more cells than this.
[[nodiscard]] bool hits_too_few_cells(double cells, std::uint64_t draws, std::uint64_t hit, double tests = 1);

}  // namespace forsmith
