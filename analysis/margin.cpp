#include "analysis/margin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/bits.hpp"
#include "analysis/cost/crossing.hpp"
#include "analysis/flaws/flawed.hpp"
#include "analysis/models/generic.hpp"
#include "support/errors.hpp"

namespace forsmith {

Margin::Margin(const Scheme& scheme, const SignerTraits& signer)
    : scheme_name_(scheme.name()),
      analysis_(signer.flaw ? analyse_flawed(scheme, *signer.flaw) : analyse(scheme)),
      bounds_(analysis_.bounds) {
  if (analysis_.few_time) shape_ = analysis_.few_time->shape;
  if (signer.prehash) bounds_.push_back(prehash_bound(*signer.prehash));
  for (const KnownAttack* const attack : analysis_.forging_attacks(signer.may_hedge)) {
    const AttackFacts& facts = attack->facts;
    if (facts.fixes_targets) continue;
    bounds_.push_back({std::string(facts.name), std::string(facts.assumption), attack->bits, attack->is_simulated,
                       std::string(facts.source), attack->quantum});
  }
}

double Margin::quantum_bits(double signatures) const {
  double least = std::numeric_limits<double>::infinity();
  for (const Bound& bound : bounds_) least = std::min(least, bound.quantum_bits(bound.bits(signatures)));
  return least;
}

double Margin::level() const {
  double least = std::numeric_limits<double>::infinity();
  for (const Bound& bound : analysis_.bounds) least = std::min(least, bound.bits(1));
  return least;
}

bool Margin::is_simulated() const { return std::ranges::any_of(bounds_, &Bound::is_simulated); }

const Bound& Margin::weakest(double signatures) const {
  const Bound* weakest = nullptr;
  double least = 0;
  for (const Bound& bound : bounds_) {
    if (const double bits = bound.bits(signatures); weakest == nullptr || bits < least) {
      weakest = &bound;
      least = bits;
    }
  }
  return *weakest;
}

double Margin::signatures_until_below(double bits) const {
  const auto is_below = [&](double signatures) { return security_bits(signatures) < bits; };
  if (!is_below(most_signatures)) return std::numeric_limits<double>::infinity();
  if (is_below(1)) return 1;
  // More digits of a simulated bound would mean nothing.
  return first_count_where(is_below, most_signatures, is_simulated() ? 1e-3 : 0);
}

double Margin::signature_cap(double bits) const {
  double safe = signatures_until_below(bits) - 1;
  if (safe == 0 || std::isinf(safe)) return safe;
  while (security_bits(safe) < bits) safe = std::floor(safe * (1 - 1e-3));
  return safe;
}

std::optional<std::uint64_t> Margin::budget(double bits) const {
  const double cap = signature_cap(bits);
  if (cap == 0) {
    throw InputError(fmt::format("no budget gives {} bits: {} has {} after one signature", bits, scheme_name_,
                                 format_bits(security_bits(1))));
  }
  return std::isinf(cap) ? std::nullopt : std::optional(static_cast<std::uint64_t>(std::min(cap, 0x1p63)));
}

double Margin::subset_bits(double signatures) const { return analysis_.few_time.value().subset_bits(signatures); }

double Margin::log2_signatures_at_subset_bits(double bits) const {
  return analysis_.few_time.value().log2_signatures_at(bits);
}

}  // namespace forsmith
