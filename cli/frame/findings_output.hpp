#pragma once

#include <string>

#include "analysis/audit/finding.hpp"
#include "cli/frame/command.hpp"

namespace forsmith::cli {

/// Adds `findings`, `not_tested` and `sampled` to a command's result.
void findings_json(const SignerFindings& tests, Json& into);

/// A paragraph with the evidence, the bits left, the likely cause and the mend.
[[nodiscard]] std::string finding_text(const Finding& finding);
/// Every finding, then what was not tested or only sampled.
[[nodiscard]] std::string findings_text(const SignerFindings& tests);

}  // namespace forsmith::cli
