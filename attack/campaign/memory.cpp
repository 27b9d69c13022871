#include "attack/campaign/memory.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "attack/campaign/campaign_model.hpp"
#include "support/quantity.hpp"

namespace forsmith {
namespace {

/// Redis's allocator rounds a block up by at most a quarter.
constexpr double allocator_rounding = 1.25;

}  // namespace

MemoryShares share_memory(const Scheme& scheme, const Definition& definition, const Limits& limits) {
  constexpr double program_bytes = 0x1p24;
  constexpr double largest_batch_bytes = 0x1p28;
  constexpr double bookkeeping_per_target = 1024;
  // A target is held in the request, the definition, the attack and the result, and several times in hex.
  constexpr double copies_of_a_target = 12;
  // A forgery takes a part from each of up to k signatures, and no named set has k above 35.
  constexpr double sources_per_forgery = 40;

  const auto targets = static_cast<double>(definition.targets.size());
  const auto signature = static_cast<double>(scheme.sizes().signature);
  MemoryShares shares;
  // A limit too small for the program itself is taken as a limit on its data.
  shares.program = std::min(program_bytes, limits.memory_bytes / 4);
  shares.forgeries = targets * (allocator_rounding * signature + bookkeeping_per_target);
  for (const Bytes& target : definition.targets)
    shares.forgeries += copies_of_a_target * static_cast<double>(target.size());
  const double sources = sources_per_forgery * signature;
  shares.batch = std::min({targets * sources, limits.memory_bytes / 8, largest_batch_bytes});
  shares.batch_size = static_cast<std::size_t>(std::max(1.0, shares.batch / sources));
  shares.attack = limits.memory_bytes - shares.program - shares.forgeries - shares.batch;
  return shares;
}

AttackSetting campaign_setting(const Scheme& scheme, const Definition& definition, const ForgeRequest& request) {
  const Limits& limits = request.limits;
  AttackSetting setting{.targets = definition.targets.size(),
                        .memory_bytes = std::max(1.0, share_memory(scheme, definition, limits).attack),
                        .whole_signatures = !definition.oracle.uses_prefixes(),
                        .hedged = !definition.oracle.can_ask_again(),
                        .foreign_oracle = !request.has_built_in_signer(),
                        .flaw = definition.flaw,
                        .short_rows = !definition.oracle.capture};
  if (limits.max_queries) setting.max_queries = std::max(1.0, static_cast<double>(*limits.max_queries));
  return setting;
}

AttackSetting begun_setting(const Scheme& scheme, const Definition& definition, const ForgeRequest& request) {
  AttackSetting setting = campaign_setting(scheme, definition, request);
  setting.watched_bits = definition.watched_bits;
  setting.short_rows = definition.short_rows;
  return setting;
}

Forecast forecast_campaign(const Scheme& scheme, const Definition& definition, const AttackSetting& setting,
                           const Limits& limits, double dearness) {
  Forecast forecast = campaign_model(scheme, definition, setting)->forecast(dearness);
  // An attack without a search cannot trade memory for tries, so it needs all that it predicts.
  if (!forecast.searches()) forecast.least_memory_bytes = forecast.memory_bytes *= allocator_rounding;
  const MemoryShares shares = share_memory(scheme, definition, limits);
  const double others = shares.program + shares.forgeries + shares.batch;
  if (forecast.least_memory_bytes > shares.attack) {
    throw InputError(fmt::format(
        "`memory_bytes` is {}, but this campaign needs {} for its forgeries, {} for the attack and {} to work in",
        format_size(limits.memory_bytes), format_size(shares.forgeries), format_size(forecast.least_memory_bytes),
        format_size(shares.program + shares.batch)));
  }
  forecast.memory_bytes += others;
  forecast.least_memory_bytes += others;
  return forecast;
}

}  // namespace forsmith
