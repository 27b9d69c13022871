#pragma once

#include "attack/cost_model.hpp"
#include "attack/search_attack.hpp"
#include "internal/attack/core/picnic/offline_attack.hpp"
#include "schemes/picnic/picnic.hpp"

namespace forsmith::picnic {

template <class Type>
class OfflineModel final : public CostModel {
 public:
  OfflineModel(const Scheme& scheme, const AttackSetting& setting)
      : forecast_(offline_forecast<Type>(dynamic_cast<const Picnic&>(scheme).set(), setting)) {}

  [[nodiscard]] Forecast forecast(double /*dearness*/) const override { return forecast_; }

 private:
  Forecast forecast_;
};

}  // namespace forsmith::picnic
