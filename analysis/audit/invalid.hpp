#pragma once

#include <vector>

#include "analysis/audit/finding.hpp"
#include "analysis/audit/traces.hpp"

namespace forsmith {

/// Says where the first invalid signatures go wrong, by comparing each with the valid ones that use the same keys.
[[nodiscard]] std::vector<FindingEvidence> locate_faults(const Traces& traces);

}  // namespace forsmith
