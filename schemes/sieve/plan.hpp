#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "schemes/hashes/hash_function.hpp"
#include "support/rows.hpp"

namespace forsmith {

/// Some bits of a few-time instance's number, and the values that they must have.
struct InstanceFilter {
  std::uint64_t mask = 0;
  std::uint64_t value = 0;
};

/// Whether so few hits show that some were lost. By Chernoff's bound, honest ones fall seven deviations short with a
/// chance below e^-24.
[[nodiscard]] bool is_shortfall(double hits, double expected);

/// A sieve's program, as `SieveBuilder` makes it. It may hold a secret key, and must not outlive the hash suite that it
/// was made from.
struct SievePlan {
  /// How many numbers one plan has.
  static constexpr std::uint64_t numbers = std::uint64_t{1} << 32U;

  HashFunction function;
  std::vector<SieveStep> steps{};
  SieveTest test{};
  /// A value along the way that the caller wants for each hit, such as R.
  std::vector<SieveWord> kept{};

  /// The chance that a candidate passes.
  [[nodiscard]] double share() const;
  /// The same hashes under a test that half of all candidates pass, so that a short run shows a wrong answer.
  [[nodiscard]] SievePlan loosened() const;

  /// The numbers of a range that pass, in rising order, by the fused kernel.
  [[nodiscard]] std::vector<std::uint32_t> sift(std::uint32_t first, std::size_t count) const;

  // The next two use the function's ordinary kernel, which has its own known answers.

  [[nodiscard]] std::vector<std::uint32_t> passing(std::span<const std::uint32_t> candidates) const;
  /// Writes the start of each candidate's kept value.
  void write_kept(std::span<const std::uint32_t> candidates, OutRows out) const;
};

}  // namespace forsmith
