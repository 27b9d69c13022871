#include "analysis/estimate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/cost/replay.hpp"
#include "attack/few_time/attacks.hpp"
#include "schemes/sphincs256/sphincs256.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"

namespace forsmith {
namespace {

std::optional<HashCounts> hash_counts_of(const Scheme& scheme) {
  if (const auto* const fors = dynamic_cast<const sphincs_plus::SphincsPlus*>(&scheme))
    return count_hashes(fors->set());
  if (const auto* const horst = dynamic_cast<const sphincs256::Sphincs256*>(&scheme)) return count_hashes(horst->set());
  return std::nullopt;
}

/// From the same model that `forge` plans with, at its default memory.
void add_campaign_cost(const Scheme& scheme, const AttackKind& kind, AttackEstimate& row) {
  const Forecast forecast =
      kind.model(scheme, {.whole_signatures = kind.needs_hedging, .hedged = kind.needs_hedging})->forecast(1);
  row.queries = forecast.queries;
  row.tries = forecast.tries;
  row.hashes = forecast.hashes();
}

std::vector<AttackEstimate> attack_rows(const Scheme& scheme, const Margin& margin, double signatures) {
  std::vector<AttackEstimate> rows;
  if (splice_attack.prospect(scheme) == Applicability::forges) {
    rows.push_back(
        {std::string(splice_attack.name), std::string(splice_attack.assumption), margin.subset_bits(signatures)});
  }
  for (const Bound& bound : std::span(margin.bounds()).subspan(1))
    rows.push_back({bound.name, bound.assumption, bound.bits(signatures)});
  const std::vector<std::string> runnable = attack_names();
  for (AttackEstimate& row : rows) {
    if (std::ranges::count(runnable, row.name) > 0) {
      add_campaign_cost(scheme, find_attack(row.name), row);
    } else if (row.name == "replay") {
      const sphincs_plus::Parameters& set = dynamic_cast<const sphincs_plus::SphincsPlus&>(scheme).set();
      const PatchedCosts costs = default_patched_costs(set);
      const AttackPlan plan = plan_replay(set, costs);
      row.queries = plan.queries;
      row.tries = plan.tries;
      row.hashes = plan.queries * costs.query + plan.tries;
    }
  }
  return rows;
}

}  // namespace

double Usage::signatures() const {
  if (!count && !(rate && lifetime_seconds)) throw InputError("give --signatures N, or --rate R with --lifetime T");
  const double total = std::round(signers * (count ? *count : *rate * *lifetime_seconds));
  if (total < 1 || total > Margin::most_signatures) {
    throw InputError(fmt::format("that is {:.6g} signatures, but an estimate needs 1 to 2^200", total));
  }
  return total;
}

const AttackEstimate& Estimate::cheapest_campaign() const {
  return *std::ranges::min_element(attacks, {}, [](const AttackEstimate& attack) {
    return attack.hashes.value_or(std::numeric_limits<double>::infinity());
  });
}

Estimate estimate(const Scheme& scheme, const Usage& usage, std::optional<double> required_bits, bool may_hedge) {
  Estimate result{.scheme = scheme.name(), .signatures = usage.signatures()};
  const Margin margin(scheme, may_hedge);
  const Bound& weakest = margin.weakest(result.signatures);
  result.shape = margin.shape();
  result.generic_bits = margin.level();
  result.security_bits = weakest.bits(result.signatures);
  result.limited_by = weakest.name;
  result.level = required_bits.value_or(margin.level());
  result.signatures_until_below = margin.signatures_until_below(result.level);
  result.sizes = scheme.sizes();
  result.hashes = hash_counts_of(scheme);
  result.attacks = attack_rows(scheme, margin, result.signatures);
  const double rate = usage.rate.value_or(0) * usage.signers;
  if (rate > 0)
    result.lifetime = Lifetime{result.signatures_until_below > 1 ? result.signatures_until_below / rate : 0};
  if (!result.shape) return result;

  result.subset_bits = margin.subset_bits(result.signatures);
  for (const double bits : Estimate::levels) {
    const double subset = margin.log2_signatures_at_subset_bits(bits);
    const double unpatched = bits > result.generic_bits ? 0 : subset;
    result.crossings.push_back(
        {bits, subset, result.shape->is_patched ? std::log2(margin.signatures_until_below(bits)) : unpatched});
  }
  if (result.shape->is_horst) result.by_uses = horst_by_uses(*result.shape, result.signatures);
  if (result.lifetime) {
    result.lifetime->life_expectancy_seconds = std::exp2(result.shape->h) / rate;
    result.lifetime->bits_at_life_expectancy = margin.security_bits(std::exp2(result.shape->h));
  }
  return result;
}

}  // namespace forsmith
