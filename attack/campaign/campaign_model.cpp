#include "attack/campaign/campaign_model.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/models/footprint.hpp"
#include "analysis/models/grind.hpp"
#include "attack/registry.hpp"

namespace forsmith {
namespace {

/// A capture cannot be added to, so `grind` watches as many instances as fit in half the memory.
unsigned most_watched_bits(const FewTimeShape& shape, double memory_bytes) {
  const double fitting = std::log2(memory_bytes / 2 / coverage_instance_bytes(shape));
  return static_cast<unsigned>(std::clamp(fitting, 0.0, std::min<double>(shape.h, 32)));
}

}  // namespace

std::unique_ptr<CostModel> campaign_model(const Scheme& scheme, const Definition& definition, AttackSetting setting) {
  const AttackKind& kind = find_attack(definition.attack, scheme);
  if (!definition.oracle.capture) return kind.model(scheme, setting);

  const CaptureTerms& capture = *definition.oracle.capture;
  const FewTimeShape shape = few_time_shape(scheme);
  const bool watches = kind.name == grind_facts.name;
  if (watches && !setting.watched_bits) setting.watched_bits = most_watched_bits(shape, setting.memory_bytes);
  setting.max_queries = std::min(setting.max_queries, static_cast<double>(capture.signatures));
  Forecast forecast = kind.model(scheme, setting)->forecast(1);

  const double bytes_each = watches ? redis_overhead * static_cast<double>(row_offset_bytes + grind_note_bytes(shape))
                                    : forecast.memory_bytes / std::max(1.0, forecast.queries_high);
  const double count = std::min(setting.max_queries, std::floor(setting.memory_bytes / bytes_each));
  forecast.queries = forecast.queries_low = forecast.queries_high = count;
  forecast.least_queries = forecast.most_queries = count;
  forecast.memory_bytes = std::max(forecast.least_memory_bytes, count * bytes_each);
  // Reading a signature costs at most what verifying it does.
  forecast.query_cost = analyse(scheme).hashes.value_or(HashCounts()).verify / forecast.try_hashes;
  forecast.fetch_cost = 0;
  if (watches && !shape.states_instance) forecast.unwatched_bits = shape.h - forecast.watched_bits;
  if (capture.bits) {
    const Forecast search =
        plan_tries(std::exp2(-*capture.bits - forecast.unwatched_bits), static_cast<double>(setting.targets));
    forecast.tries = search.tries;
    forecast.tries_low = search.tries_low;
    forecast.tries_high = search.tries_high;
  }
  return std::make_unique<FixedCost>(forecast);
}

}  // namespace forsmith
