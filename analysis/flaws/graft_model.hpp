#pragma once

#include <vector>

#include "analysis/cost/wots_reuse.hpp"
#include "schemes/planted/flaw.hpp"

namespace forsmith {

/// What `graft` costs against a signer with `faults` or `fresh-fors`, before any signature is seen.
///
/// A key on layer L signs a new random value whenever the layer below it goes wrong. If that happens in a share p of
/// the q signatures, each of the layer's N = 2^(h - L·h') keys signs a Poisson number of wrong values with mean q·p/N,
/// and the right value too once any other signature passes through it. `WotsReuseModel` gives the chance c that a key
/// with so many values can sign one more. Grafting on it takes N·2^z + 1/c tries, and the forger takes the cheapest key
/// of all layers. Keys are taken as independent.
class GraftModel {
 public:
  GraftModel(const sphincs_plus::Parameters& set, const Flaw& flaw);

  /// -log2 of the mean, over signers, of one over the cheapest key's tries. Like the subset bound, it counts rare, weak
  /// signers. It is infinite if no key can have signed twice.
  [[nodiscard]] double bits(double signatures) const;
  /// The natural logarithm of the given quantile of one over those tries.
  [[nodiscard]] double log_success(double signatures, double probability) const;

 private:
  /// The chance that the cheapest key takes so many tries.
  struct Outcome {
    double tries = 0;
    double chance = 0;
  };
  /// Cheapest first. The rest of the chance is that no key is reused.
  [[nodiscard]] std::vector<Outcome> outcomes(double signatures) const;
  /// The share of signatures in which this layer signs a wrong value.
  [[nodiscard]] double wrong_share(unsigned layer) const;

  sphincs_plus::Parameters set_;
  Flaw flaw_;
  WotsReuseModel keys_;
};

}  // namespace forsmith
