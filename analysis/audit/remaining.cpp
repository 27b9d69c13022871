#include "analysis/audit/remaining.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/audit/chance.hpp"
#include "analysis/margin.hpp"

namespace forsmith {

void add_remaining_security(const Scheme& scheme, const std::optional<Prehash>& prehash, std::optional<double> level,
                            Audit& result) {
  const Margin margin(scheme, false);
  const FewTimeShape& shape = *margin.shape();
  const auto signatures = static_cast<double>(result.signatures);
  const double issued = signatures + static_cast<double>(result.invalid);
  result.level = level.value_or(margin.level());
  result.expected_instances_used = expected_cells_hit(std::exp2(shape.h), signatures);
  result.expected_subset_bits = result.subset_bits;
  if (!result.has_figure()) return;
  result.expected_subset_bits = result.wots_reuse_bits ? shape.k * shape.a : margin.subset_bits(signatures);

  result.security_bits = std::numeric_limits<double>::infinity();
  const auto lower_to = [&](std::string_view name, double bits) {
    if (bits >= result.security_bits) return;
    result.security_bits = bits;
    result.set_by = name;
  };
  for (const Bound& bound : margin.bounds()) {
    if (bound.name != "grind" && bound.name != "wots-reuse") lower_to(bound.name, bound.bits(issued));
  }
  if (prehash) lower_to("pre-hash", prehash->collision_bits());
  lower_to("grind", result.subset_bits);
  if (result.wots_reuse_bits) lower_to("wots-reuse", *result.wots_reuse_bits);
  for (const Finding& finding : result.findings) lower_to(words_for(finding.kind).name, finding.bits);
  result.quantum_bits = result.security_bits / 2;

  if (result.security_bits < result.level) {
    result.signatures_left = 0;
  } else if (result.findings.empty()) {
    result.signatures_left = std::max(0.0, margin.signatures_until_below(result.level) - 1 - issued);
  }
}

}  // namespace forsmith
