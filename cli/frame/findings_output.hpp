#pragma once

#include <string>

#include "analysis/audit/finding.hpp"
#include "analysis/audit/json.hpp"

namespace forsmith::cli {

/// A paragraph with the evidence, the bits left, the likely cause and the mend.
[[nodiscard]] std::string finding_text(const Finding& finding);
/// Every finding, then what was not tested or only sampled.
[[nodiscard]] std::string findings_text(const SignerFindings& tests);

}  // namespace forsmith::cli
