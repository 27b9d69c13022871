#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "analysis/cost/plan.hpp"
#include "schemes/planted/flaw.hpp"
#include "schemes/scheme.hpp"

namespace forsmith {

/// What an attack's cost depends on, apart from the scheme.
struct AttackSetting {
  std::size_t targets = 1;
  double max_queries = std::numeric_limits<double>::infinity();
  double memory_bytes = 0x1p31;
  /// Each query costs a whole signature.
  bool whole_signatures = false;
  /// The signer cannot repeat a signature, so records must hold whole ones.
  bool hedged = false;
  /// Someone else's oracle, which may well be slower than ours.
  bool foreign_oracle = false;
  /// Fixed once a campaign has begun.
  std::optional<unsigned> watched_bits{};
  /// What is known to be wrong with the signer.
  std::optional<Flaw> flaw{};
  /// With `watched_bits`, the campaign has short rows. Without, the plan may choose them.
  bool short_rows = false;
};

/// What an attack should cost, and when it should stop querying.
class CostModel : public Interface {
 public:
  /// `dearness` is the measured cost of a query, divided by the modelled cost.
  [[nodiscard]] virtual Forecast forecast(double dearness) const = 0;
  [[nodiscard]] virtual bool worth_querying(const Forecast& /*plan*/, double /*queries*/,
                                            double /*success_per_try*/) const {
    return true;
  }
};

/// The model of an attack whose plan does not depend on how fast the signer is.
class FixedCost final : public CostModel {
 public:
  explicit FixedCost(const Forecast& forecast) : forecast_(forecast) {}

  [[nodiscard]] Forecast forecast(double /*dearness*/) const override { return forecast_; }

 private:
  Forecast forecast_;
};

}  // namespace forsmith
