#pragma once

#include "attack/catalogue.hpp"
#include "internal/attack/campaign/prediction.hpp"
#include "schemes/support/quantity.hpp"

namespace forsmith {

[[nodiscard]] inline Forecast forecast_within_memory(const Scheme& scheme, const AttackKind& kind,
                                                     const AttackSetting& setting) {
  const Forecast forecast = kind.model(scheme, setting)->forecast(1);
  if (forecast.least_memory_bytes > setting.memory_bytes) {
    throw InputError("`memory_bytes` is " + format_size(setting.memory_bytes) +
                     ", but this campaign's record of revealed leaves takes " +
                     format_size(forecast.least_memory_bytes));
  }
  return forecast;
}

}  // namespace forsmith
