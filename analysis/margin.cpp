#include "analysis/margin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/cost/crossing.hpp"
#include "support/errors.hpp"

namespace forsmith {

Margin::Margin(const Scheme& scheme, bool may_hedge)
    : scheme_name_(scheme.name()), analysis_(analyse(scheme)), bounds_(analysis_.bounds) {
  if (analysis_.few_time) shape_ = analysis_.few_time->shape;
  for (const KnownAttack* const attack : analysis_.forging_attacks(may_hedge)) {
    if (attack->facts.fixes_targets) continue;
    bounds_.push_back(
        {std::string(attack->facts.name), std::string(attack->facts.assumption), attack->bits, attack->is_simulated});
  }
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

std::optional<std::uint64_t> Margin::budget(double bits) const {
  const double first_below = signatures_until_below(bits);
  if (first_below <= 1) {
    throw InputError(fmt::format("no budget gives {} bits: {} has {:.2f} after one signature", bits, scheme_name_,
                                 security_bits(1)));
  }
  if (std::isinf(first_below)) return std::nullopt;
  double safe = std::min(first_below - 1, 0x1p63);
  while (security_bits(safe) < bits) safe = std::floor(safe * (1 - 1e-3));
  return static_cast<std::uint64_t>(safe);
}

double Margin::subset_bits(double signatures) const { return analysis_.few_time.value().subset_bits(signatures); }

double Margin::log2_signatures_at_subset_bits(double bits) const {
  return analysis_.few_time.value().log2_signatures_at(bits);
}

}  // namespace forsmith
