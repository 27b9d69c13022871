#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/estimate.hpp"
#include "experiments/report/document.hpp"
#include "experiments/report/results.hpp"

namespace forsmith::report {

struct ReportOptions {
  std::string title = "Security margins of hash-based signatures";
  /// By default, the set that ePrint 2021/1298 recommends and the standard one that it comes from.
  std::vector<std::string> schemes{};
  /// By default the paper's 50 signatures a second, for ten years.
  Usage usage{};
  /// By default, each scheme's own level.
  std::optional<double> required_bits{};
  /// Of the larger machine that margins are also given for.
  double cores = 1024;
};

/// Fills in the defaults, and writes the schemes in full. Throws InputError if any option is unusable.
[[nodiscard]] ReportOptions checked(ReportOptions options);

/// It measures nothing, so the same results and options give the same document.
[[nodiscard]] Document make_report(const Results& results, const ReportOptions& options);

}  // namespace forsmith::report
