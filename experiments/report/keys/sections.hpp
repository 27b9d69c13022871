#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/parameter_search.hpp"
#include "experiments/report/keys/key.hpp"

/// The sections that are about the user's keys, in their order in a report.
namespace forsmith::report {

[[nodiscard]] Section verdict_section(std::span<const Key> keys, const ReportOptions& options);
[[nodiscard]] Section parameters_section(std::span<const Key> keys, const ReportOptions& options);
[[nodiscard]] Section decay_section(std::span<const Key> keys);
[[nodiscard]] Section forgery_cost_section(std::span<const Key> keys, const ReportOptions& options);
[[nodiscard]] Section uncapped_section(std::span<const Key> keys, const Results& results);
[[nodiscard]] Section signer_section(std::span<const Key> keys);
[[nodiscard]] Section evidence_section(std::span<const Key> keys, const ReportOptions& options);
[[nodiscard]] Section alternatives_section(std::span<const Key> keys);
[[nodiscard]] Section key_method_section(std::span<const Key> keys, const ReportOptions& options);

/// If the parameters keep the required bits, returns a smaller set that costs no more to sign or verify. Otherwise it
/// returns the smallest set that keeps them, and allows higher costs only if there is none without.
[[nodiscard]] std::optional<FoundSet> better_set(const Key& key);

/// A count of signatures that must not be passed, so its text is rounded down.
[[nodiscard]] Cell cap_cell(double signatures);

}  // namespace forsmith::report
