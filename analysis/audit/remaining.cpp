#include "analysis/audit/remaining.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/audit/chance.hpp"
#include "analysis/margin.hpp"
#include "analysis/models/grind.hpp"
#include "analysis/patched/models.hpp"

namespace forsmith {

namespace {

/// Keeps the least of the bounds that it is shown.
class LeastBound {
 public:
  explicit LeastBound(Audit& result) : result_(&result) {
    result.security_bits = result.quantum_bits = std::numeric_limits<double>::infinity();
  }

  void add(std::string_view name, double bits, double quantum_bits) {
    result_->quantum_bits = std::min(result_->quantum_bits, quantum_bits);
    if (bits >= result_->security_bits) return;
    result_->security_bits = bits;
    result_->limited_by = name;
  }
  /// For a plain search.
  void add(std::string_view name, double bits) { add(name, bits, bits / 2); }

 private:
  Audit* result_;
};

/// The bound that the signatures themselves give for an attack, in place of the mean over keys.
std::optional<double> observed_bits(const Audit& result, std::string_view attack) {
  if (attack == grind_facts.name || attack == repeat_facts.name) return result.subset_bits;
  return attack == wots_reuse_facts.name ? result.wots_reuse_bits : std::nullopt;
}

double signatures_left(const Margin& margin, const Audit& result, double issued) {
  // A key that has been unlucky is as worn as a typical one after more signatures.
  if (!margin.shape()->keyed_by_message && result.subset_bits < result.expected_subset_bits)
    issued = std::max(issued, std::round(std::exp2(margin.log2_signatures_at_subset_bits(result.subset_bits))) - 1);
  return std::max(0.0, margin.signature_cap(result.level) - issued);
}

}  // namespace

void add_remaining_security(const Scheme& scheme, const std::optional<Prehash>& prehash, std::optional<double> level,
                            Audit& result) {
  const Margin margin(scheme, {.prehash = prehash});
  const FewTimeShape& shape = *margin.shape();
  const auto signatures = static_cast<double>(result.signatures);
  const double issued = signatures + static_cast<double>(result.invalid);
  result.level = level.value_or(margin.level());
  result.warnings.insert(result.warnings.end(), margin.analysis().caveats.begin(), margin.analysis().caveats.end());
  result.expected_instances_used = expected_cells_hit(std::exp2(shape.h), signatures);
  result.expected_subset_bits = result.subset_bits;
  if (!result.has_figure()) return;
  result.expected_subset_bits = shape.keyed_by_message ? shape.k * shape.a + shape.z : margin.subset_bits(signatures);

  LeastBound least(result);
  for (const Bound& bound : margin.bounds()) {
    const std::optional<double> observed = observed_bits(result, bound.name);
    double bits = observed ? *observed : bound.bits(issued);
    // What an unreadable record revealed is unknown, so the key counts as no better than a typical one.
    if (observed && result.invalid > 0) bits = std::min(bits, bound.bits(issued));
    least.add(bound.name, bits, bound.quantum_bits(bits));
  }
  for (const Finding& finding : result.findings) least.add(words_for(finding.kind).name, finding.bits);

  if (result.security_bits < result.level) {
    result.signatures_left = 0;
  } else if (result.findings.empty()) {
    result.signatures_left = signatures_left(margin, result, issued);
  }
}

}  // namespace forsmith
