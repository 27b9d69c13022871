#include "analysis/flaws/graft_model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "analysis/flaws/reused_key.hpp"

namespace forsmith {
namespace {

/// The share of a layer's keys that have signed each number of values, from two up. A key signs `wrong` wrong values on
/// average, and the right one with chance `has_right`.
std::map<double, double> shares_by_values(double wrong, double has_right) {
  constexpr double widest_mean = 64;
  constexpr double negligible = 0x1p-40;
  if (wrong > widest_mean) return {{wrong + has_right, 1}};
  std::map<double, double> shares;
  double poisson = std::exp(-wrong);
  // Each further value makes a key far weaker, so a few more counts matter than their shares suggest.
  for (unsigned count = 1; count <= wrong + 8 || poisson > negligible; ++count) {
    poisson *= wrong / count;
    if (count > 1) shares[count] += poisson * (1 - has_right);
    shares[count + 1] += poisson * has_right;
  }
  return shares;
}

}  // namespace

GraftModel::GraftModel(const sphincs_plus::Parameters& set, const Flaw& flaw) : set_(set), flaw_(flaw), keys_(set) {}

double GraftModel::wrong_share(unsigned layer) const {
  if (flaw_.kind == FlawKind::fresh_fors) return layer == 0 ? 1 : 0;
  if (flaw_.kind != FlawKind::faults || flaw_.defence == FaultDefence::sign_twice || layer == 0) return 0;
  // Verifying withholds only the signatures whose fault hit the signing leaf.
  const double withheld = flaw_.defence == FaultDefence::verify
                              ? std::ldexp(flaw_.fault_rate, -static_cast<int>(set_.subtree_height()))
                              : 0;
  return (flaw_.fault_rate - withheld) / (1 - withheld) / (set_.d - 1);
}

std::vector<GraftModel::Outcome> GraftModel::outcomes(double signatures) const {
  struct KeyClass {
    double tries;
    double share;
    unsigned layer;
  };
  std::vector<KeyClass> classes;
  const auto keys_on = [&](unsigned layer) { return std::exp2(set_.h - layer * set_.subtree_height()); };
  for (unsigned layer = 0; layer < set_.d && signatures >= 2; ++layer) {
    const double wrong = wrong_share(layer);
    if (wrong == 0) continue;
    const double uses = signatures / keys_on(layer);
    const double reach = std::exp2(bits_to_reach_key(set_, layer));
    for (const auto& [values, share] : shares_by_values(uses * wrong, -std::expm1(-uses * (1 - wrong)))) {
      // The Poisson law has no upper end, but no key signs more values than there are signatures.
      for (const WotsKeyClass& keys : keys_.classes(std::min(values, std::floor(signatures)))) {
        classes.push_back({reach + std::exp(-keys.log_chance), share * keys.weight, layer});
      }
    }
  }
  std::ranges::sort(classes, {}, &KeyClass::tries);

  // A class holds the cheapest key if some key is in it and none is in a cheaper one.
  std::vector<Outcome> result;
  std::vector<double> share_left(set_.d, 1);
  double none_cheaper = 1;
  for (const auto& [tries, share, layer] : classes) {
    const double of_those_left = share < share_left[layer] ? share / share_left[layer] : 1;
    const double some_here = -std::expm1(keys_on(layer) * std::log1p(-of_those_left));
    result.push_back({tries, none_cheaper * some_here});
    none_cheaper *= 1 - some_here;
    share_left[layer] -= share;
  }
  return result;
}

double GraftModel::bits(double signatures) const {
  double mean = 0;
  for (const Outcome& outcome : outcomes(signatures)) mean += outcome.chance / outcome.tries;
  return -std::log2(mean);
}

double GraftModel::log_success(double signatures, double probability) const {
  double luckier = 0;
  for (const Outcome& outcome : outcomes(signatures)) {
    luckier += outcome.chance;
    if (luckier >= 1 - probability) return -std::log(outcome.tries);
  }
  return -std::numeric_limits<double>::infinity();
}

}  // namespace forsmith
