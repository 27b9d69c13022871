#pragma once

#include <optional>
#include <vector>

#include "experiments/report/report.hpp"

/// The sections that reproduce ePrint 2021/1298. A section that the results say nothing about is left out.
namespace forsmith::report {

/// The hypertree height of the set that the paper attacks.
inline constexpr unsigned full_height = 66;
/// The tallest hypertree that the paper forged against, and the time that it took.
inline constexpr unsigned paper_record_height = 28;
inline constexpr double paper_record_seconds = 120 * 3600;

/// The tallest hypertree that the cheapest attack forges against in this time.
[[nodiscard]] unsigned tallest_forgeable(const Calibration& calibration, double cores, double seconds);

[[nodiscard]] std::optional<Section> height_section(const Results& results);
[[nodiscard]] std::optional<Section> model_section(const Results& results);
[[nodiscard]] std::optional<Section> margin_section(const Results& results, double cores);
[[nodiscard]] std::optional<Section> mitigation_section(const Results& results);
[[nodiscard]] std::optional<Section> flaw_section(const Results& results);
[[nodiscard]] std::optional<Section> tries_section(const Results& results);
[[nodiscard]] std::optional<Section> speed_section(const Results& results);
[[nodiscard]] std::optional<Section> picnic_section(const Results& results);
[[nodiscard]] Section claims_section(const Results& results);

}  // namespace forsmith::report
