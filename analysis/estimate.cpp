#include "analysis/estimate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/errors.hpp"

namespace forsmith {
namespace {

AttackEstimate estimate_attack(const KnownAttack& attack, double signatures) {
  AttackEstimate row = {std::string(attack.facts.name), std::string(attack.facts.assumption), attack.bits(signatures)};
  if (!attack.model) return row;
  // A campaign plans with the same model, by default with the same memory.
  const bool hedged = attack.facts.needs_hedging;
  const Forecast forecast = attack.model({.whole_signatures = hedged, .hedged = hedged})->forecast(1);
  row.queries = forecast.queries;
  row.tries = forecast.tries;
  row.hashes = forecast.hashes();
  // Past 2^1024 the search outweighs the queries, and its tries follow from the chance of one.
  row.log2_hashes = std::isfinite(*row.hashes) ? std::log2(*row.hashes)
                                               : attack.bits(forecast.queries) + std::log2(forecast.try_hashes);
  return row;
}

}  // namespace

double Usage::signatures() const {
  if (!count && !(rate && lifetime_seconds)) throw InputError("give `count`, or `rate` with `lifetime_seconds`");
  const double total = std::round(signers * (count ? *count : *rate * *lifetime_seconds));
  if (std::isnan(total) || total < 1 || total > Margin::most_signatures) {
    throw InputError(fmt::format("that is {:.6g} signatures, but an estimate needs 1 to 2^200", total));
  }
  return total;
}

double Estimate::quantum_bits() const {
  return bounds.empty() ? security_bits / 2 : std::ranges::min(bounds, {}, &BoundEstimate::quantum_bits).quantum_bits;
}

const AttackEstimate& Estimate::cheapest_campaign() const {
  if (attacks.empty()) throw InputError(fmt::format("no attack on {} is known", scheme));
  return *std::ranges::min_element(attacks, {}, [](const AttackEstimate& attack) {
    return attack.hashes.value_or(std::numeric_limits<double>::infinity());
  });
}

Estimate estimate(const Scheme& scheme, const Usage& usage, std::optional<double> required_bits, bool may_hedge) {
  return estimate(scheme, usage, required_bits, SignerTraits{may_hedge});
}

Estimate estimate(const Scheme& scheme, const Usage& usage, std::optional<double> required_bits,
                  const SignerTraits& signer) {
  Estimate result{.scheme = scheme.name(), .signatures = usage.signatures(), .signer = signer};
  const Margin margin(scheme, signer);
  const Bound& weakest = margin.weakest(result.signatures);
  result.shape = margin.shape();
  for (const Bound& bound : margin.bounds()) {
    const double bits = bound.bits(result.signatures);
    result.bounds.push_back({bound.name, bits, bound.quantum_bits(bits), bound.assumption, bound.source});
  }
  if (margin.analysis().count_calls) result.calls = margin.analysis().count_calls();
  result.caveats = margin.analysis().caveats;
  result.claim = margin.analysis().claim;
  result.generic_bits = result.bounds.front().bits;
  result.security_bits = weakest.bits(result.signatures);
  result.limited_by = weakest.name;
  result.level = required_bits.value_or(margin.level());
  result.signatures_until_below = margin.signatures_until_below(result.level);
  result.sizes = scheme.sizes();
  result.hashes = margin.analysis().hashes;
  for (const KnownAttack* const attack : margin.analysis().forging_attacks(signer.may_hedge))
    result.attacks.push_back(estimate_attack(*attack, result.signatures));
  const double rate = usage.rate.value_or(0) * usage.signers;
  if (rate > 0)
    result.lifetime = Lifetime{result.signatures_until_below > 1 ? (margin.signature_cap(result.level) + 1) / rate : 0};
  if (!result.shape) return result;

  const FewTimeAnalysis& keys = margin.analysis().few_time.value();
  result.subset_scope = keys.subset_scope;
  result.subset_bits = margin.subset_bits(result.signatures);
  for (const double bits : Estimate::levels) {
    result.crossings.push_back(
        {bits, margin.log2_signatures_at_subset_bits(bits), std::log2(margin.signatures_until_below(bits))});
  }
  if (keys.by_uses) result.by_uses = keys.by_uses(result.signatures);
  if (result.lifetime) {
    result.lifetime->life_expectancy_seconds = std::exp2(result.shape->h) / rate;
    result.lifetime->bits_at_life_expectancy = margin.security_bits(std::exp2(result.shape->h));
  }
  return result;
}

}  // namespace forsmith
