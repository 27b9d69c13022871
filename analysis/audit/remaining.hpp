#pragma once

#include <optional>

#include "analysis/audit/auditor.hpp"

namespace forsmith {

/// Fills in the audit's figures of security from its exposure and findings, and from the scheme's bounds.
void add_remaining_security(const Scheme& scheme, const std::optional<Prehash>& prehash, std::optional<double> level,
                            Audit& result);

}  // namespace forsmith
