#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/family.hpp"
#include "schemes/planted/flaw.hpp"
#include "schemes/prehash.hpp"

namespace forsmith {

/// What a key's security depends on, apart from its scheme and how much it signs.
struct SignerTraits {
  /// A signer that never hedges is safe from `repeat`.
  bool may_hedge = true;
  /// The function that shortens each message before it is signed.
  std::optional<Prehash> prehash{};
  std::optional<Flaw> flaw{};
};

/// How a scheme's security falls as a key signs. Every command takes its figure from here: the least of all bounds.
class Margin {
 public:
  /// Past this many signatures, nothing is computed.
  static constexpr double most_signatures = 0x1p200;

  /// Throws InputError if the scheme cannot have the flaw.
  Margin(const Scheme& scheme, const SignerTraits& signer);
  explicit Margin(const Scheme& scheme, bool may_hedge = true) : Margin(scheme, SignerTraits{may_hedge}) {}

  [[nodiscard]] const Analysis& analysis() const { return analysis_; }
  /// The generic bound comes first, so that it is named on a tie.
  [[nodiscard]] const std::vector<Bound>& bounds() const { return bounds_; }
  /// Whether some bound comes from a simulation.
  [[nodiscard]] bool is_simulated() const;
  [[nodiscard]] const Bound& weakest(double signatures) const;
  [[nodiscard]] double security_bits(double signatures) const { return weakest(signatures).bits(signatures); }
  /// The least of the bounds' own quantum figures. Another bound may set it than sets `security_bits`.
  [[nodiscard]] double quantum_bits(double signatures) const;
  /// What the scheme's primitives allow, before any attack on its signatures and whatever the signer.
  [[nodiscard]] double level() const;

  /// The first signature count at which security is below `bits`. Infinite if there is none.
  [[nodiscard]] double signatures_until_below(double bits) const;
  /// The most signatures that keep so many bits. It may be 0 or infinite, and errs low.
  [[nodiscard]] double signature_cap(double bits) const;
  /// The cap as an oracle counts it; nothing for no limit. Throws InputError if it is 0.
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
