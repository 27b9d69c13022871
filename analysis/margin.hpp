#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/family.hpp"

namespace forsmith {

/// How a scheme's security falls as a key signs.
class Margin {
 public:
  /// Past this many signatures, nothing is computed.
  static constexpr double most_signatures = 0x1p200;

  /// A signer that never hedges is safe from `repeat`.
  explicit Margin(const Scheme& scheme, bool may_hedge = true);

  [[nodiscard]] const Analysis& analysis() const { return analysis_; }
  /// The generic bound comes first, so that it is named on a tie.
  [[nodiscard]] const std::vector<Bound>& bounds() const { return bounds_; }
  /// Whether some bound comes from a simulation.
  [[nodiscard]] bool is_simulated() const;
  [[nodiscard]] const Bound& weakest(double signatures) const;
  [[nodiscard]] double security_bits(double signatures) const { return weakest(signatures).bits(signatures); }
  /// What the scheme is meant to give: the generic bound.
  [[nodiscard]] double level() const { return bounds_.front().bits(1); }

  /// The first signature count at which security is below `bits`. Infinite if there is none.
  [[nodiscard]] double signatures_until_below(double bits) const;
  /// The most signatures that keep so many bits; nothing for no limit. Throws InputError if not even one does.
  [[nodiscard]] std::optional<std::uint64_t> budget(double bits) const;

  /// Nothing for a scheme without few-time keys.
  [[nodiscard]] const std::optional<FewTimeShape>& shape() const { return shape_; }
  /// The few-time keys' own bound, not capped. For a patched scheme it is that of the unpatched one.
  [[nodiscard]] double subset_bits(double signatures) const;
  [[nodiscard]] double log2_signatures_at_subset_bits(double bits) const;

 private:
  std::string scheme_name_;
  Analysis analysis_;
  std::optional<FewTimeShape> shape_;
  std::vector<Bound> bounds_;
};

}  // namespace forsmith
