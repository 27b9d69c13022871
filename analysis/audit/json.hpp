#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string_view>

#include "analysis/audit/auditor.hpp"
#include "analysis/audit/unverified.hpp"

namespace forsmith {

/// Adds `findings`, `not_tested` and `sampled` to an object.
void findings_json(const SignerFindings& tests, nlohmann::ordered_json& into);

/// The fields that docs/audit.md lists. With `required_bits` it has `requirement_met` too.
[[nodiscard]] nlohmann::ordered_json to_json_object(const Audit& result, std::string_view scheme,
                                                    std::optional<double> required_bits = {});
[[nodiscard]] nlohmann::ordered_json to_json_object(const UnverifiedAudit& result);

}  // namespace forsmith
